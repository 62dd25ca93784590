//! The lines that say what cannot be told, and the way out.

use super::lines::{CAUTION, ReportLine};
use crate::diff::doubts::{Doubt, DoubtRemedy};
use crate::tree::limits::diff::MAX_LISTED_NAMES;
use crate::tree::wording::Shown;

pub(super) fn lines(doubt: &Doubt) -> Vec<ReportLine> {
    let remedy = match doubt.remedy {
        DoubtRemedy::AllowMacro => {
            let name = Shown(doubt.name.as_deref().unwrap_or_default());
            format!("if it destroys nothing, add `--allow {name}`; what can be seen is still judged")
        }
        DoubtRemedy::CompareProcessed => {
            "compare two processed templates: `aws cloudformation get-template --template-stage Processed` prints a \
             stack's, and with `--change-set-name` a change set's"
                .into()
        }
        DoubtRemedy::GiveParameters => {
            let flags = doubt.parameters.iter().take(MAX_LISTED_NAMES).map(|name| format!("-p {}=VALUE", Shown(name)));
            let flags = Some(Vec::from_iter(flags).join(" ")).filter(|flags| !flags.is_empty());
            format!(
                "give the stack's values with `{}` or `--environment FILE`; if it has its Defaults, add `--defaults`",
                flags.as_deref().unwrap_or("-p NAME=VALUE")
            )
        }
        DoubtRemedy::GiveOldParameters => {
            "if it has, give the file as `--old-parameters` too; if it has its Defaults, add `--defaults`".into()
        }
        DoubtRemedy::ReadChangeSet => "read a change set before you deploy".into(),
        DoubtRemedy::CompareItsTemplate => "run `cfn-lists diff` on its template".into(),
    };
    let help = ReportLine { indent: 2, ..ReportLine::detail(format!("help: {remedy}")) };
    vec![ReportLine::plain(format!("{CAUTION}Cannot tell:{CAUTION:#} {}", doubt.cause)), help]
}
