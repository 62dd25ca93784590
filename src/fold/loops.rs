//! A `Fn::ForEach` in a section, as one family for each entry that it makes.

use foldhash::HashSet;

use super::context::SearchContext;
use super::family::naming::type_noun;
use super::family::write::{FamilyText, map_attributes};
use super::text::edit::TextEdit;
use super::text::printout::{Printer, Printout};
use super::text::{Draft, descendants};
use super::words::{compound, pascal_case, plural};
use super::{Made, Proposal};
use crate::aws::function::{Function, LOOP_PREFIX};
use crate::aws::tokens::{Token, tokens};
use crate::syntax::Section;
use crate::tree::code::Code;
use crate::tree::diagnostic::{Diagnostic, Focus};
use crate::tree::node::{Node, Text};
use crate::tree::path::Path;

pub(super) struct ConvertedLoop<'d> {
    section: Section,
    key: &'d Text,
    node: &'d Node,
    families: Vec<LoopEntry<'d>>,
}

/// An entry in a loop, at any depth.
struct LoopEntry<'d> {
    name: String,
    /// With holes, as in `Mount&{subnet}`.
    id: &'d Text,
    node: &'d Node,
    /// The identifier and the collection of each loop around it, outermost first.
    variables: Vec<(&'d str, &'d Node)>,
}

pub(super) fn find<'d>(context: &SearchContext<'d>) -> Vec<ConvertedLoop<'d>> {
    let mut found = Vec::new();
    for section in Section::ALL {
        let mut taken = context.taken_names(section);
        for (key, node) in context.draft.section(section.name()) {
            let mut families = Vec::new();
            if key.starts_with(LOOP_PREFIX)
                && disputed_text(node).is_none()
                && collect(key, node, &[], &mut taken, &mut families).is_some()
            {
                found.push(ConvertedLoop { section, key, node, families });
            }
        }
    }
    found
}

/// AWS leaves `&{x}` in a value as it is, and the SAM CLI and cfn-lint fill it in. No family does both.
fn disputed_text(node: &Node) -> Option<&Node> {
    descendants(node).find(|value| value.as_str().is_some_and(|text| text.contains("&{")))
}

/// Why each loop that is still in a section was left there. `known` has the warnings from expanding the loops.
pub(super) fn warnings(draft: &Draft, known: &[Diagnostic]) -> Vec<Diagnostic> {
    let warning = |path: Path, node: &Node| {
        let stays = |why: &str| Diagnostic::new(Code::LOOP_NOT_FOLDED, format!("this loop stays, since {why}"));
        if let Some(known) = known.iter().find(|known| known.wanted.is_some() && known.path.0.starts_with(&path.0)) {
            let wanting = stays("it needs a value that was not given").at(known.path.clone());
            return Diagnostic { wanted: known.wanted.clone(), remedy: known.remedy.clone(), ..wanting };
        }
        let warning = match disputed_text(node) {
            Some(_) => stays("AWS leaves `&{…}` in a value as it is, where the SAM CLI and cfn-lint fill it in")
                .help("convert it by hand; `${x::Alnum}` fills it in"),
            None => {
                stays("no family was proved to do the same").help("convert it by hand, and compare the two with `diff`")
            }
        };
        warning.at(path).focused(Focus::Key)
    };
    let in_section = |section: Section| {
        let loops = draft.section(section.name()).iter().filter(|(key, _)| key.starts_with(LOOP_PREFIX));
        loops.map(move |(key, node)| warning(Path::of_keys([section.name(), key]), node))
    };
    Section::ALL.into_iter().flat_map(in_section).collect()
}

fn collect<'d>(
    key: &str,
    node: &'d Node,
    outer: &[(&'d str, &'d Node)],
    taken: &mut HashSet<Text>,
    found: &mut Vec<LoopEntry<'d>>,
) -> Option<()> {
    let [identifier, collection, entries] = node.items()? else { return None };
    let variables = [outer, &[(identifier.as_str()?, collection)]].concat();
    let (loop_name, entries) = (pascal_case(key.strip_prefix(LOOP_PREFIX)?), entries.fields()?);
    for (id, node) in entries {
        if id.starts_with(LOOP_PREFIX) {
            collect(id, node, &variables, taken, found)?;
            continue;
        }
        let written = id.replace("&{", "${");
        let fixed = tokens(&written)
            .filter_map(|token| if let Token::Text(text) = token { Some(pascal_case(text)) } else { None });
        let fixed = String::from_iter(fixed);
        // `Is${stage}` is no noun.
        let own = (fixed.len() > "Has".len()).then(|| plural(&fixed));
        let names = [
            own,
            type_noun(node).map(|noun| plural(&noun)),
            Some(loop_name.clone()),
            Some(compound(&loop_name, &fixed)),
        ];
        let name = names
            .into_iter()
            .flatten()
            .find(|name| name.starts_with(char::is_alphabetic) && taken.insert(name.into()))?;
        found.push(LoopEntry { name, id, node, variables: variables.clone() });
    }
    Some(())
}

impl LoopEntry<'_> {
    /// The ID as the text of a `Fn::Sub`. The rest of a loop's syntax is ours too.
    fn logical_id(&self) -> String {
        let replace =
            |id: String, (name, _): &(&str, _)| id.replace(&format!("&{{{name}}}"), &format!("${{{name}::Alnum}}"));
        self.variables.iter().fold(self.id.to_string(), replace)
    }
}

impl ConvertedLoop<'_> {
    fn edit(&self, context: &SearchContext) -> Option<TextEdit> {
        let draft = context.draft;
        let comments = |node| draft.comments_of(node).into_iter().map(|comment| comment.text);
        let placed = HashSet::from_iter(self.families.iter().flat_map(|family| comments(family.node)));
        let mut heading = Vec::from_iter(comments(self.node).filter(|comment| !placed.contains(comment)));
        // Over the first family, a directive would hold for that one alone, or for none.
        if draft.comments_of(self.node).iter().any(|one| one.is_directive() && heading.contains(&one.text)) {
            return None;
        }
        let text = |family: &LoopEntry| {
            // With no `LogicalId`, an item that is added later could get another ID than the loop would give it.
            let options = [("LogicalId", Function::Sub.node([Node::string(family.logical_id())]))];
            let attributes = |printer: Printer| {
                let variable = |(name, collection): &(&str, &Node)| {
                    printer.compact(&Node::object([(*name, (*collection).clone())]))
                };
                let map = match &family.variables[..] {
                    [only] => variable(only),
                    several => Printout::nested(several.iter().map(|one| variable(one).into_item())),
                };
                map_attributes(printer, map, &options)
            };
            let (name, body, heading) = (&family.name, family.node.clone(), std::mem::take(&mut heading));
            FamilyText { name, attributes: &attributes, body, heading, is_kept: &|_| true, edits: Vec::new() }
                .in_place_of(family.node, self.node, draft)
        };
        draft.replace_with_text([self.node, self.node], &self.families.iter().map(text).collect::<Option<Vec<_>>>()?)
    }
}

impl Proposal for ConvertedLoop<'_> {
    fn edits(loops: &[&Self], context: &SearchContext) -> Option<Vec<TextEdit>> {
        loops.iter().map(|one| one.edit(context)).collect()
    }

    fn made(&self) -> Vec<Made> {
        let made =
            |family: &LoopEntry| Made::Loop { section: self.section, name: family.name.clone(), key: self.key.clone() };
        self.families.iter().map(made).collect()
    }

    fn replaced(&self) -> Vec<&Node> {
        vec![self.node]
    }
}
