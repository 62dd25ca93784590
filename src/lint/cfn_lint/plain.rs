//! What cfn-lint says of a template that it read as written.

use crate::aws::parameter;
use crate::lint::finding::{LintFinding, LintPoint, LintRecord};
use crate::lint::quoting;
use crate::lint::traced::texts;
use crate::project::input::is_dash;
use crate::project::messages::Subject;
use crate::project::place::SECRET_KEYS;
use crate::text::source::FileId;
use crate::text::write::MASK;
use crate::tree::diagnostic::Focus;
use crate::tree::node::{Node, names_function};
use crate::tree::path::Path;

pub(super) fn findings(subject: &Subject, records: Vec<LintRecord>) -> Vec<LintFinding> {
    let file = subject.map.file(FileId::MAIN);
    let offset = |point: LintPoint| file.offset(point.line_number, point.column_number);
    let found = records.into_iter().map(|mut record| {
        record.filename = (!is_dash(&file.path)).then(|| file.path.to_string_lossy().into_owned());
        subject.root.iter().for_each(|root| mask_secrets(&mut record, root));
        let bytes = offset(record.location.start)..offset(record.location.end);
        (record.diagnostic().at(record.path()).focused(Focus::Bytes(bytes)), record)
    });
    LintFinding::verbatim(Some(subject), found.collect())
}

/// cfn-lint may quote a NoEcho parameter's `Default`, or an item that it split from it, in a finding about that parameter
/// or about an entry that uses it. `root` is the template that cfn-lint read.
pub(super) fn mask_secrets(record: &mut LintRecord, root: &Node) {
    let entry = Path(record.path().0.into_iter().take(2).collect());
    let is_resolved = record.message.contains("is resolved");
    for declared in parameter::declared(root).filter(|declared| declared.is_secret) {
        let name = declared.name.as_str();
        let uses_it = |entry| texts(entry).iter().any(|text| text.contains(name));
        // With no such entry, the finding is in what a loop made.
        let is_of_a_use = is_resolved && entry.leads_to(root).is_none_or(uses_it);
        if entry != Path::of_keys(["Parameters", name]) && !is_of_a_use && !quoting::quotes(&record.message, name) {
            continue;
        }
        for secret in SECRET_KEYS.iter().filter_map(|key| declared.node.get(key)).flat_map(texts) {
            let quoted = record.message.split(['\'', '"']).skip(1).step_by(2);
            // A delimiter that the secret happens to hold, such as the `':'` of a `Fn::Join`, gives nothing away.
            let is_word = |piece: &&str| piece.contains(char::is_alphanumeric) && !names_function(piece);
            let pieces = quoted.filter(is_word).filter(|piece| is_resolved && secret.contains(piece));
            let parts: Vec<_> = [secret].into_iter().chain(secret.split(',').map(str::trim)).chain(pieces).collect();
            let parts = parts.into_iter().filter(|part| *part != name);
            record.message = parts.fold(record.message.clone(), |message, part| quoting::replace(&message, part, MASK));
        }
    }
}
