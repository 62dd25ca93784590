//! The report as a comment on a pull request.
//!
//! Whatever a template or a file's name contributes stands in a code block, where Markdown, HTML and mentions are
//! only text. The words around the blocks are all ours.

use super::lines::{ReportLine, ReportPart};
use super::{changes, text, verdicts};
use crate::diff::gate::ComparedDeployment;
use crate::diff::gate::verdict::GateVerdict;
use crate::tree::limits::diff::MAX_COMMENT_CHARS;

/// For the words around the blocks, and for a marker that a workflow adds.
const FRAME_BYTES: usize = 1000;
/// Details up to this length are quicker to read again than to look up.
const MAX_REPEATED_BYTES: usize = 80;

pub(super) fn comment(deployments: &[ComparedDeployment], gate: &[GateVerdict]) -> String {
    let is_destructive =
        deployments.iter().flat_map(|one| &one.files).any(|file| file.report.destroys_more_than_revisions());
    let outcome = verdicts::outcome(gate).or(is_destructive.then(|| "Destructive.".into()));
    let all = &Vec::from_iter(deployments);
    let headline = outcome.into_iter().chain([text::summary(all)]).chain(text::output_counts(all));
    let mut comment = format!("### {}\n", Vec::from_iter(headline).join(" "));
    let mut add = |before: &str, lines: &[ReportLine], after: &str, share: usize| {
        // Bytes are counted, which are never fewer than characters.
        let room = (MAX_COMMENT_CHARS - FRAME_BYTES).saturating_sub(comment.len()) / share;
        if !lines.is_empty() {
            comment.extend(["\n", before, &code_block(lines, room), after]);
        }
    };
    let [alarming, mut rest] =
        [ReportPart::Alarming, ReportPart::Rest].map(|part| terse(text::report(deployments, part)));
    let (mut verdict, proofs) = (verdicts::lines(deployments, gate), text::proofs(deployments));
    // One template's proof is the answer. Those of many would push the answer out of sight.
    if deployments.iter().all(|one| one.files.len() == 1) { &mut verdict } else { &mut rest }.extend(proofs);
    add("", &verdict, "", 4);
    add("**Destroyed or at risk**\n\n", &alarming, "", 1);
    add("<details><summary>The rest</summary>\n\n", &rest, "\n</details>\n", 1);
    comment
}

/// Without the title that says nothing, and without details that the entry before has too, as the members of a family do.
fn terse(lines: Vec<ReportLine>) -> Vec<ReportLine> {
    let mut kept = Vec::new();
    let mut previous: &[ReportLine] = &[];
    for block in lines.chunk_by(|_, next| next.is_detail) {
        let (first, details) = block.split_at(1);
        kept.extend(first.iter().filter(|line| line.text != changes::RESOURCES).cloned());
        if first[0].action.is_some()
            && details == previous
            && details.iter().map(|line| line.text.len()).sum::<usize>() > MAX_REPEATED_BYTES
        {
            kept.push(ReportLine { text: "as above".into(), ..details[0].clone() });
        } else {
            kept.extend_from_slice(details);
        }
        // A title between two entries, such as that of the next instance of a module, does not part them.
        if first[0].action.is_some() {
            previous = details;
        }
    }
    kept
}

/// The lines, or as many as fit in `room`. Details go before any entry does.
fn code_block(lines: &[ReportLine], room: usize) -> String {
    let plain = |line: &ReportLine| {
        let text = anstream::adapter::strip_str(&line.text);
        // GitHub colours a line by its first character.
        let (sign, indent) = line.sign().map_or((' ', line.indent.saturating_sub(1)), |sign| (sign, line.indent - 1));
        let sign = if line.indent == 0 { String::new() } else { sign.to_string() };
        format!("{sign}{:indent$}{text}", "").trim_end().to_owned() + "\n"
    };
    let texts: Vec<_> = lines.iter().map(plain).collect();
    let longest_run = texts.iter().flat_map(|text| text.split(|character| character != '`')).map(str::len).max();
    let fence = "`".repeat(longest_run.unwrap_or(0).max(2) + 1);

    let mut room = room.checked_sub(2 * fence.len());
    let mut is_kept = vec![false; lines.len()];
    for are_details in [false, true] {
        for index in (0..lines.len()).filter(|index| lines[*index].is_detail == are_details) {
            // One detail that is too long does not take the others with it.
            let left = room.and_then(|room| room.checked_sub(texts[index].len()));
            room = left.or(room.filter(|_| are_details));
            is_kept[index] = left.is_some();
        }
    }
    let kept: String =
        texts.iter().zip(&is_kept).filter_map(|(text, is_kept)| is_kept.then_some(text.as_str())).collect();
    let block = if kept.is_empty() { kept } else { format!("{fence}diff\n{}\n{fence}\n", kept.trim_end()) };
    match is_kept.iter().filter(|is_kept| !**is_kept).count() {
        0 => block,
        left_out => {
            format!("{block}\n{left_out} more lines do not fit in a comment. `--format text` shows them all.\n")
        }
    }
}
