//! What `AWS::LanguageExtensions` does to the shape of a template: it expands each `Fn::ForEach`, and computes the
//! names in references. The values that it computes, such as `Fn::Length`, are computed later, with all other values.

mod codes;
mod fill;
mod walk;

use walk::LoopExpander;

use super::budget::ComparisonBudget;
use crate::aws::inputs::{InputSet, Inputs};
use crate::aws::transform::{self, LANGUAGE_EXTENSIONS};
use crate::syntax::Section;
use crate::tree::diagnostic::Diagnostic;
use crate::tree::node::Node;
use crate::tree::template::Template;

pub(crate) struct ExpandedLoops {
    /// Each node has the ID of the one that it was made from.
    pub template: Template,
    /// The inputs that the loops' collections were made from.
    pub read: InputSet,
    /// One for each loop that stays, because its collection is not known.
    pub warnings: Vec<Diagnostic>,
}

/// `plain` as the transform would leave it, if it declares the transform. Parameters stay `Ref`s.
pub(crate) fn expand(
    plain: &Template,
    inputs: &Inputs,
    budget: &ComparisonBudget,
) -> Result<ExpandedLoops, Vec<Diagnostic>> {
    let root = &plain.root;
    let Some(transforms) = root.get("Transform").filter(|transforms| transform::calls(transforms, LANGUAGE_EXTENSIONS))
    else {
        return Ok(ExpandedLoops { template: plain.clone(), read: InputSet::default(), warnings: Vec::new() });
    };
    let mut expander = LoopExpander::new(root, inputs, budget);
    let mut sections: indexmap::IndexMap<_, _> = root.fields().unwrap_or_default().iter().cloned().collect();
    // Conditions come first, since a collection may depend on one that a loop makes.
    for section in [Section::Conditions, Section::Resources, Section::Outputs] {
        let Some(written) = sections.get_mut(section.name()) else { continue };
        let expanded = expander.section(section, written).map_err(|fault| vec![*fault])?;
        let is_emptied = expanded.fields().is_some_and(<[_]>::is_empty) && expanded != *written;
        *written = expanded;
        if is_emptied && section != Section::Resources {
            sections.shift_remove(section.name());
        }
    }
    let LoopExpander { read, warnings, .. } = expander;
    if warnings.is_empty() {
        match transform::without_macro(transforms, LANGUAGE_EXTENSIONS) {
            Some(others) => sections.insert("Transform".into(), others),
            None => sections.shift_remove("Transform"),
        };
    }
    Ok(ExpandedLoops {
        template: Template::assembled(Node::object(sections).with_id(root.id())),
        read,
        warnings: warnings.into_values().collect(),
    })
}
