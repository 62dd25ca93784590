//! The words of the language, each with a line that says what it is for.

use crate::eval::builtin::SIGNATURES;
use crate::syntax::MAP;

/// Each word, and what it does.
pub(super) type Glossary = &'static [(&'static str, &'static str)];

pub(super) const SECTIONS: Glossary = &[
    ("Locals", "named values, used as variables are"),
    ("Modules", "templates that a resource can be an instance of"),
];

pub(super) const INSTANCE_ATTRIBUTES: Glossary = &[
    ("Properties", "the arguments for the module's parameters"),
    ("LogicalIds", "other logical IDs: a pattern with one star, or an object of inner IDs"),
    ("Overrides", "what is merged onto each resource, by its inner ID"),
];

/// Each attribute of an instance whose keys name something, and the section of the module that declares those.
pub(super) const INSTANCE_KEYS: [(&str, &str); 3] =
    [("Properties", "Parameters"), ("Overrides", "Resources"), ("LogicalIds", "Resources")];

pub(super) const RESOURCE_SUFFIXES: Glossary = &[("LogicalId", "the logical ID, as text")];

pub(super) const FAMILY_ATTRIBUTES: Glossary = &[
    ("Map", "makes one entry for each item: a variable and its collection"),
    ("MapOptions", "the options of this family"),
];

pub(super) const OPTIONS: Glossary = &[
    ("Defaults", "for each variable, the fields that a record lacks, or what pads it"),
    ("Let", "named values for each item"),
    ("Sorted", "true takes the entries of an object in order of name"),
    ("Where", "keeps the items for which this condition holds"),
    ("Zip", "Shortest or Longest, for collections of unequal length"),
];

pub(super) const FAMILY_OPTIONS: Glossary = &[
    ("BatchSize", "creates at most so many members at a time"),
    ("Key", "what names each member"),
    ("LogicalId", "the whole logical ID of each member"),
];

pub(super) const ZIP_CHOICES: Glossary =
    &[("Longest", "pads the shorter collections"), ("Shortest", "stops with the shortest collection")];

pub(super) const ITEM_SUFFIXES: Glossary = &[
    ("Index", "the item's position, from 0"),
    ("Key", "the item's key"),
    ("Id", "the item's key, as it is in a logical ID"),
];

pub(super) const TEXT_SUFFIXES: Glossary = &[
    ("Lower", "the text in lower case"),
    ("Upper", "the text in upper case"),
    ("Alnum", "only the letters and digits of the text"),
    ("Text", "the text; it has a key filled in"),
];

/// Our functions, each with its usage.
pub(super) fn functions() -> impl Iterator<Item = (&'static str, &'static str)> {
    let map = (MAP, "[body, {name: collection}], or [body, {name: collection}, options]");
    SIGNATURES.iter().map(|signature| (signature.name, signature.usage)).chain([map])
}
