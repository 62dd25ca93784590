//! Writing segments as a list that CloudFormation can read.

use std::cell::RefCell;

use super::Emitter;
use super::place::{FirstReader, Place, Slot};
use super::value::{if_node, no_value};
use crate::aws::function::Function;
use crate::eval::list::splice::{Ifs, Segment, Splicing};
use crate::eval::{may_be_blank, unused_delimiter};
use crate::residual::{Guard, Kind, List, Source, Value};
use crate::tree::code::Code;
use crate::tree::fault::{Fault, Site};
use crate::tree::halt::{Result, gather_some, run_all};
use crate::tree::node::Node;

fn strings<'n>(node: &'n Node, found: &mut Vec<&'n str>) {
    found.extend(node.as_str());
    node.items().unwrap_or_default().iter().for_each(|item| strings(item, found));
    node.fields().unwrap_or_default().iter().for_each(|(_, value)| strings(value, found));
}

/// A segment that has been written, with the guards that are still to be written around it.
#[derive(Clone)]
struct WrittenSegment<'s, 't> {
    node: Node,
    guards: &'s [Guard],
    segment: &'s Segment<'t>,
}

impl WrittenSegment<'_, '_> {
    fn may_be_blank(&self) -> bool {
        self.segment.is_open && may_be_blank(&self.segment.value)
    }
}

impl<'t> Emitter<'_, 't> {
    pub(super) fn emit_list(&self, list: &Value<'t>, place: Place) -> Result<'t, Node> {
        if let Kind::List(List { items, is_flat: true, source }) = list.kind()
            && (*source != Source::Blank || matches!(place.slot, Slot::Picked))
        {
            let place = place.item();
            let write = |item| self.emit(item, place).map(|node| self.items.push(node));
            return Ok(self.items.collect(items.len(), || run_all(items.iter().map(write)))?.into());
        }
        let mark = self.budget.mark();
        let mut segments = self.evaluator.segments_assuming(list, place.splicing(), &self.assumed.borrow())?;
        if let Some(open) = segments.iter().find(|segment| segment.is_open) {
            self.check_may_be_open(open.value.site, &segments, place)?;
            let how = Splicing { opens: Ifs::Optional, ..place.splicing() };
            segments = self.evaluator.segments_assuming(list, how, &self.assumed.borrow())?;
        }
        let written = segments.iter().map(|segment| {
            let Segment { value, guards, is_open } = segment;
            let place = if *is_open { place.argument(Slot::Anything) } else { place.item() };
            match self.assuming(guards, || self.emit(value, place)) {
                Ok(node) => Ok(Some(WrittenSegment { node, guards, segment })),
                Err(fault) => self.evaluator.excuse(fault, guards, value.site).map(|()| None),
            }
        });
        let written: Vec<_> = gather_some(written)?;
        let node = self.assemble(list.site, written, place);
        self.budget.release(mark);
        node
    }

    fn check_may_be_open(&self, site: Site<'t>, segments: &[Segment<'t>], place: Place) -> Result<'t, ()> {
        let remedy = "give it a length with `Fn::Take: [n, list]`";
        if place.reader == FirstReader::Sam {
            let cause = "SAM needs this list written out, so a list of unknown length cannot be spliced into it";
            return Err(Fault::new(Code::SAM_DROPS_LIST, site, cause).remedy(remedy).into());
        }
        let is_object =
            |value: &Value<'t>| Ok(matches!(value.kind(), Kind::Object(_) | Kind::List(_) | Kind::Instance(_)));
        let mut has_objects = place.takes_no_strings();
        for segment in segments.iter().filter(|segment| !segment.is_open) {
            has_objects = has_objects
                || self.evaluator.any_branch(&segment.value, &is_object)?
                || self.evaluator.is_list(&segment.value)?;
        }
        if has_objects {
            let cause =
                "a list of unknown length can be spliced only among strings, and this list holds objects or lists";
            return Err(Fault::new(Code::UNKNOWN_LENGTH, site, cause)
                .remedy(format!("{remedy}, and make the items with `Fn::Map`"))
                .into());
        }
        Ok(())
    }

    fn assemble(&self, site: Site<'t>, mut items: Vec<WrittenSegment<'_, 't>>, place: Place) -> Result<'t, Node> {
        let _level = self.budget.enter(site)?;
        // Where one condition decides every item, one `Fn::If` around two lists is what a person would write.
        if let Some(Guard { condition, .. }) = items.first().and_then(|item| item.guards.first())
            && items.iter().all(|item| item.guards.first().is_some_and(|guard| guard.condition == *condition))
        {
            self.budget.work(site, items.len())?;
            self.budget.write(site, condition.len() + 12)?;
            let side = |holds: bool| {
                let chosen = items.iter().filter(|item| item.guards[0].holds == holds);
                self.assemble(
                    site,
                    chosen.map(|item| WrittenSegment { guards: &item.guards[1..], ..item.clone() }).collect(),
                    place,
                )
            };
            return Ok(if_node(condition, [side(true)?, side(false)?]));
        }
        match (items.as_slice(), place.slot) {
            ([only], _) if only.segment.is_open => Ok(items.remove(0).node),
            (_, Slot::Joined(delimiter))
                if delimiter.text() == Some("") || !items.iter().any(WrittenSegment::may_be_blank) =>
            {
                self.with_guards(site, &items, delimiter, "")
            }
            _ if items.iter().any(|item| item.segment.is_open) => self.joined_and_split(site, &items),
            _ => self.with_guards(site, &items, &Node::NULL, ""),
        }
    }

    /// A written list. Each deploy-time list in it is joined with `delimiter`, which makes it one item. One that may be
    /// blank gets the `mark` at both ends.
    fn with_guards(&self, site: Site<'t>, items: &[WrittenSegment], delimiter: &Node, mark: &str) -> Result<'t, Node> {
        let guarded = |item: &WrittenSegment| {
            let mut node = item.node.clone();
            if item.segment.is_open {
                self.budget.write(site, delimiter.text().map_or(0, str::len))?;
                node = Function::Join.node([delimiter.clone(), node]);
            }
            if !mark.is_empty() && item.may_be_blank() {
                self.budget.write(site, 2 * mark.len())?;
                node =
                    Function::Join.node([Node::string(""), Node::list([Node::string(mark), node, Node::string(mark)])]);
            }
            for Guard { condition, holds } in item.guards.iter().rev() {
                self.budget.write(site, condition.len() + 36)?;
                node = if_node(condition, if *holds { [node, no_value()] } else { [no_value(), node] });
            }
            Ok(node)
        };
        Ok(Node::list(items.iter().map(guarded).collect::<Result<Vec<_>>>()?))
    }

    /// The only way to splice at deploy time: join everything into one text, and split that.
    fn joined_and_split(&self, site: Site<'t>, items: &[WrittenSegment<'_, 't>]) -> Result<'t, Node> {
        let known = RefCell::new(Vec::new());
        for item in items {
            self.evaluator.any_branch(&item.segment.value, &|branch| {
                self.evaluator.sketch(branch).map(|text| known.borrow_mut().push(text)).map(|()| false)
            })?;
        }
        let known = known.into_inner();
        let mut texts: Vec<_> = known.iter().map(String::as_str).collect();
        items.iter().for_each(|item| strings(&item.node, &mut texts));
        self.budget.scan(site, texts.iter().map(|text| 4 * text.len()).sum())?;
        let between = unused_delimiter(texts);
        let (delimiter, mark) = (Node::string(between.as_str()), between.replace('>', "]"));
        let mut joined = Function::Join.node([delimiter.clone(), self.with_guards(site, items, &delimiter, &mark)?]);
        // A blank list shows as two marks together. It goes with the delimiter before it, or after it if it is first.
        let first_sure = items.iter().position(|item| item.guards.is_empty()).unwrap_or(items.len());
        let has_blank = |skip: usize, take: usize| items.iter().take(take).skip(skip).any(WrittenSegment::may_be_blank);
        for (is_needed, removed) in [
            (has_blank(1, items.len()), format!("{between}{mark}{mark}")),
            (has_blank(0, first_sure + 1), format!("{mark}{mark}{between}")),
            (has_blank(0, items.len()), mark.clone()),
        ] {
            if is_needed {
                joined = Function::Join.node([Node::string(""), Function::Split.node([Node::string(removed), joined])]);
            }
        }
        let list = Function::Split.node([delimiter, joined]);
        if items.iter().any(|item| item.guards.is_empty()) {
            return Ok(list);
        }
        // Splitting no text at all would give `[""]`.
        let has_any = self.condition_for(&items.iter().map(|item| item.guards).collect::<Vec<_>>(), site)?;
        Ok(if_node(&has_any, [list, Node::list([])]))
    }
}
