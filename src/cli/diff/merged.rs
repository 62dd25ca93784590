//! The changes of one template in several cases, such as environments. What the cases share is said once.

use indexmap::IndexMap;

use super::lines::ReportLine;

/// The groups of lines that `changes::groups` gives for one case.
pub(super) type LineGroups = Vec<Vec<ReportLine>>;

/// Each line with those that are indented under it.
pub(super) fn paragraphs(lines: impl IntoIterator<Item = ReportLine>) -> LineGroups {
    let mut groups = LineGroups::new();
    for line in lines {
        match groups.last_mut().filter(|_| line.indent > 0) {
            Some(group) => group.push(line),
            None => groups.push(vec![line]),
        }
    }
    groups
}

/// Each set of cases, by their positions, with the entries that just those have. The largest set comes first.
pub(super) fn by_cases(cases: Vec<LineGroups>) -> Vec<(Vec<usize>, LineGroups)> {
    let mut entries: IndexMap<_, (Option<String>, Vec<ReportLine>, Vec<usize>)> = IndexMap::new();
    for (case, groups) in cases.into_iter().enumerate() {
        for (title, lines) in groups.into_iter().flat_map(split) {
            let key = (title.clone(), String::from_iter(lines.iter().map(ReportLine::to_string)));
            entries.entry(key).or_insert((title, lines, Vec::new())).2.push(case);
        }
    }
    let mut sets: IndexMap<_, IndexMap<_, Vec<ReportLine>>> = IndexMap::new();
    for (position, (title, lines, mut cases)) in entries.into_values().enumerate() {
        cases.dedup();
        let first = || title.iter().map(ReportLine::plain).collect();
        // What has no title is a group of its own.
        sets.entry(cases).or_default().entry(title.clone().ok_or(position)).or_insert_with(first).extend(lines);
    }
    sets.sort_by(|one, _, other, _| other.len().cmp(&one.len()).then(one.cmp(other)));
    sets.into_iter().map(|(cases, groups)| (cases, groups.into_values().collect())).collect()
}

/// The entries of a group, each with the group's title. A group with no entries stays whole.
fn split(group: Vec<ReportLine>) -> Vec<(Option<String>, Vec<ReportLine>)> {
    let starts_entry = |line: &ReportLine| line.action.is_some() && line.indent == 2;
    if !group.get(1).is_some_and(starts_entry) {
        return vec![(None, group)];
    }
    let mut lines = group.into_iter();
    let title = lines.next().map(|line| line.text);
    let mut entries: Vec<(_, Vec<_>)> = Vec::new();
    for line in lines {
        match entries.last_mut().filter(|_| !starts_entry(&line)) {
            Some((_, entry)) => entry.push(line),
            None => entries.push((title.clone(), vec![line])),
        }
    }
    entries
}
