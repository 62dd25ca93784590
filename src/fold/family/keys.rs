//! The keys that a group's logical IDs could be made from.

use foldhash::HashSet;

use crate::eval::family::member_id::member_id;
use crate::fold::table::Dimension;
use crate::fold::text::descendants;
use crate::fold::words::{camel_case, first_word, last_word, shared_prefix, shared_suffix, split_affixes, words};
use crate::tree::node::Node;

/// One way to read the IDs.
pub(super) struct KeyChoice {
    pub dimensions: Vec<Dimension>,
    pub prefix: String,
    /// The words that all IDs have, in order: `Subnet`, for `WebSubnet1`.
    pub shared: String,
}

pub(super) fn key_choices(ids: &[&str], rows: &[&Node]) -> Vec<KeyChoice> {
    let (prefix, middles, suffix) = split_affixes(ids);
    // Of `RecordSet` and `RecordSetIPv6`, one would have an empty key. `Set` and `SetIPv6` would be nonsense.
    let shortest = middles.iter().copied().min_by_key(|middle| middle.len()).unwrap_or_default();
    let all_have = |word: fn(&str) -> &str| middles.iter().all(|middle| word(middle) == shortest);
    if all_have(first_word) || all_have(last_word) {
        let dimensions = vec![Dimension { keys: ids.iter().map(|id| (*id).into()).collect(), is_ordered: false }];
        return vec![KeyChoice { dimensions, prefix: String::new(), shared: [prefix, shortest, suffix].concat() }];
    }
    let choice = |dimensions: Vec<Vec<String>>, infix: &str| KeyChoice {
        dimensions: dimensions.into_iter().map(|keys| Dimension { keys, is_ordered: false }).collect(),
        prefix: prefix.into(),
        shared: [prefix, infix, suffix].concat(),
    };
    let mut found = Vec::from_iter(spellings(&middles, rows).into_iter().map(|keys| choice(vec![keys], "")));
    if let Some(([heads, tails], infix)) = grid(&middles) {
        for heads in spellings(&heads, rows) {
            found.extend(spellings(&tails, rows).into_iter().map(|tails| choice(vec![heads.clone(), tails], infix)));
        }
    }
    found
}

/// The parts of the IDs as they are, and as the entries' own text spells them: `EuWest1a` may be `eu-west-1a` there.
pub(in crate::fold) fn spellings(parts: &[&str], rows: &[&Node]) -> Vec<Vec<String>> {
    let texts = |row: usize| descendants(rows[row]).filter_map(Node::as_str);
    let joined = |part: &str, joint| Vec::from_iter(words(part)).join(joint).to_ascii_lowercase();
    let as_value = |part: &str, row| {
        // `-public-` is a piece of a longer name, and would give references such as `Subnets.-public--0`.
        let is_whole = |text: &&str| text.starts_with(char::is_alphanumeric) && text.ends_with(char::is_alphanumeric);
        texts(row)
            .filter(is_whole)
            .find(|text| *text != part && text.len() <= 2 * part.len() && member_id("", text) == part)
    };
    let spelt = |way: &dyn Fn(&str, usize) -> Option<String>| {
        let key = |(row, part): (usize, &&str)| {
            way(part, row).filter(|key| member_id("", key) == *part && texts(row).any(|text| text.contains(key)))
        };
        parts.iter().enumerate().map(key).collect::<Option<Vec<_>>>()
    };
    let ways = [
        Some(parts.iter().map(|part| (*part).to_owned()).collect()),
        spelt(&|part, _| Some(camel_case(part))),
        spelt(&|part, _| Some(joined(part, "-"))),
        spelt(&|part, _| Some(joined(part, "_"))),
        spelt(&|part, row| as_value(part, row).map(str::to_owned)),
    ];
    indexmap::IndexSet::<_>::from_iter(ways.into_iter().flatten()).into_iter().collect()
}

/// Reads `WebSubnet1`, `WebSubnet2`, `DataSubnet1`, `DataSubnet2` as every pair of a head and a tail around `Subnet`.
fn grid<'i>(ids: &[&'i str]) -> Option<([Vec<&'i str>; 2], &'i str)> {
    let cuts: [fn(&str) -> usize; 3] = [|id| first_word(id).len(), |id| id.len() - last_word(id).len(), |_| 1];

    cuts.into_iter().find_map(|cut| {
        let (mut heads, mut tails): (Vec<_>, Vec<_>) = ids.iter().map(|id| id.split_at(cut(id))).unzip();
        let (before, after) = (shared_suffix(&heads), shared_prefix(&tails));
        heads.iter_mut().for_each(|head| *head = &head[..head.len() - before.len()]);
        tails.iter_mut().for_each(|tail| *tail = &tail[after.len()..]);
        let counts = [&heads, &tails].map(|keys| HashSet::from_iter(keys).len());
        let is_full = counts[0] > 1 && counts[1] > 1 && counts[0] * counts[1] == ids.len();
        // In `ACPUAlarm`, only the other IDs tell that the `A` is a word.
        let has_keys = !heads.iter().chain(&tails).any(|key| key.is_empty())
            && !tails.iter().any(|tail| tail.starts_with(char::is_lowercase));
        (is_full && has_keys).then_some(([heads, tails], if before.is_empty() { after } else { before }))
    })
}
