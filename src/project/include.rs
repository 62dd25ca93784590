//! `AWS::Include` of a local file. CloudFormation runs it before the macro, so the CLI does too.
//!
//! The CLI goes further than CloudFormation: an included file may include others, each from its own folder, and the
//! local paths in a module start at the folder of the file that it is written in.

use std::path::{Component, Path as FilePath, PathBuf};

use foldhash::{HashMap, HashSet};

use super::modules::{MODULES, is_module};
use crate::aws::function::Function;
use crate::aws::relocation::{joined, moved};
use crate::aws::transform::INCLUDE;
use crate::aws::uploads;
use crate::text::source::{FileId, SourceMap};
use crate::tree::code::Code;
use crate::tree::diagnostic::{Diagnostic, Focus};
use crate::tree::limits::{MAX_FAULTS, MAX_INCLUDE_DEPTH, MAX_INPUT_BYTES, MAX_INPUT_VALUES, MAX_NESTING};
use crate::tree::node::{Node, Text};
use crate::tree::path::{Path, Step};
use crate::tree::template::Template;
use crate::tree::walk::{fields, one_or_many, replaced};
use crate::tree::wording::Shown;

/// What the caller found at a `Location`.
#[derive(Clone)]
pub(crate) struct IncludedFile {
    /// What messages call it.
    pub path: PathBuf,
    /// Its size where it is kept, in bytes.
    pub size: usize,
    /// `None` if its bytes are not text.
    pub text: Option<String>,
}

/// What became of a template's includes.
#[derive(Clone, Default)]
pub(crate) struct Inclusions {
    /// Of each file whose keys were put in, from the template's folder.
    pub locations: Vec<Text>,
    /// The way from the template's folder to that of each module's section that is written in another. A path that is
    /// written out has been put behind it already, so its place has an empty way.
    ways: HashMap<Path, Text>,
}

impl Inclusions {
    pub(crate) fn has_ways(&self) -> bool {
        !self.ways.is_empty()
    }

    /// The way to the folder at which a local path starts, if its text comes from this place of the template.
    pub(crate) fn way_for(&self, place: &Path) -> &str {
        let mut around = (0..=place.0.len()).rev().map(|length| Path(place.0[..length].into()));
        around.find_map(|path| self.ways.get(&path)).map_or("", Text::as_str)
    }
}

/// The template with each local file's keys in place of the `Fn::Transform` that names it, and warnings about the
/// includes that had to stay as they are.
///
/// `open` is given a path from the template's folder, once however often it is used. It gives the file, or why not.
///
/// # Errors
/// If files include one another in a cycle, or together pass a limit on input. A file counts each time that it is
/// included, as an alias does.
pub(crate) fn resolve(
    map: &mut SourceMap,
    template: &Template,
    open: &mut dyn FnMut(&str) -> Result<IncludedFile, String>,
) -> Result<(Template, Inclusions, Vec<Diagnostic>), Diagnostic> {
    let mut includer = Includer {
        chain: vec![ChainLink { path: map.file(FileId::MAIN).path.clone(), folder: Text::new(), is_first_use: true }],
        inclusions: Inclusions::default(),
        room: MAX_INPUT_BYTES.saturating_sub(map.file(FileId::MAIN).text.len()),
        map,
        open,
        opened: HashMap::default(),
        path: Path::default(),
        zero_padded_keys: template.zero_padded_keys.clone(),
        warnings: Vec::new(),
    };
    let root = includer.node(&template.root)?.unwrap_or_else(|| template.root.clone());
    let Includer { zero_padded_keys, inclusions, warnings, .. } = includer;
    Ok((Template { zero_padded_keys, ..Template::read(root) }, inclusions, warnings))
}

/// Why a file's keys were not put in.
enum NotIncluded {
    /// The include stays, and the template may still expand.
    Left(String),
    Refused(Diagnostic),
}

impl<S: Into<String>> From<S> for NotIncluded {
    fn from(why: S) -> Self {
        Self::Left(why.into())
    }
}

/// One of the files that led to the node that is being searched.
#[derive(Clone, Default)]
struct ChainLink {
    path: PathBuf,
    /// From the template's folder, with a `/` at its end unless it is empty.
    folder: Text,
    is_first_use: bool,
}

struct Includer<'a> {
    /// The template is the first.
    chain: Vec<ChainLink>,
    inclusions: Inclusions,
    map: &'a mut SourceMap,
    open: &'a mut dyn FnMut(&str) -> Result<IncludedFile, String>,
    opened: HashMap<Text, Result<IncludedFile, String>>,
    /// The bytes that further files may have.
    room: usize,
    /// Of the node that is being searched.
    path: Path,
    zero_padded_keys: HashSet<Text>,
    warnings: Vec<Diagnostic>,
}

impl Includer<'_> {
    /// `None` if nothing in the node changes.
    fn node(&mut self, node: &Node) -> Result<Option<Node>, Diagnostic> {
        let mut changed = HashMap::default();
        // What another transform is given is that transform's to read.
        for (step, child) in node.children().filter(|(step, _)| !is_transform_key(step)) {
            self.path.0.push(step);
            let new = self.node(child)?;
            let new = self.move_module_paths(new.as_ref().unwrap_or(child)).or(new);
            changed.extend(new.map(|new| (child.id(), new)));
            self.path.0.pop();
        }
        let rebuilt = (!changed.is_empty())
            .then(|| node.with_children(|child| changed.remove(&child.id()).unwrap_or_else(|| child.clone())));
        Ok(self.object(rebuilt.as_ref().unwrap_or(node))?.or(rebuilt))
    }

    fn file(&self) -> ChainLink {
        self.chain.last().cloned().unwrap_or_default()
    }

    /// If `section` is one of a module that is written in another folder, notes that, and moves its local paths.
    fn move_module_paths(&mut self, section: &Node) -> Option<Node> {
        let (Step::Key(name), module) = self.path.0.split_last().filter(|_| self.chain.len() > 1)? else { return None };
        if name == MODULES || !is_module(module) {
            return None;
        }
        let way = Some(joined("", &self.file().folder)).filter(|way| way != ".")?;
        let whole = Node::call(name, section.clone());
        let paths = uploads::values_in_resources(&whole).into_iter();
        let paths: Vec<_> = paths.filter_map(|(path, value)| Some((path, moved(value, &way)?))).collect();
        self.inclusions.ways.extend(paths.iter().map(|(path, _)| (Path([module, &path.0].concat()), Text::new())));
        self.inclusions.ways.insert(self.path.clone(), way);
        replaced(&whole, paths).get(name).cloned()
    }

    /// Runs the includes of the object's own `Fn::Transform`, which is one call or a list of them.
    fn object(&mut self, object: &Node) -> Result<Option<Node>, Diagnostic> {
        let fields = fields(object);
        let Some(position) = fields.iter().position(|(key, _)| key == Function::Transform.name()) else {
            return Ok(None);
        };
        let ((key, transform), file) = (&fields[position], self.file());
        let mut taken: HashMap<Text, Node> = fields.iter().cloned().collect();
        let (mut added, mut left, mut follows_macro) = (Vec::new(), Vec::new(), false);
        for (index, call) in one_or_many(transform).iter().enumerate() {
            follows_macro |= !is_include(call);
            let steps = [Step::Key(key.clone())].into_iter().chain(transform.items().map(|_| Step::Index(index)));
            let path = Path(self.path.0.iter().cloned().chain(steps).collect());
            let marked = local_location(call).map_or(call, |(location, _)| location);
            let focus = self.map.value(marked.id()).map(|span| self.map.focus_on(&span)).unwrap_or_default();
            let at_location = |diagnostic: Diagnostic| diagnostic.at(path.clone()).focused(focus.clone());
            if is_include(call) && self.chain.len() > 1 && file.is_first_use {
                self.warn([at_location(in_an_included_file())]);
            }
            let Some((location, written)) = local_location(call) else {
                left.push(call.clone());
                continue;
            };
            let outcome = match location.as_str() {
                None => Err("its `Location` is computed, and `sam package` uploads only a plain path".into()),
                Some(_) if follows_macro => Err("a macro runs before it, and may change what is beside it".into()),
                Some(location) if is_absolute(location) => Err("only a relative path is read".into()),
                Some(location) => self.fields_of(&format!("{}{location}", file.folder), &taken),
            };
            match outcome {
                Ok(fields) => {
                    taken.extend(fields.iter().cloned());
                    added.extend(fields);
                    let is_deep = self.path.0.windows(2).any(|steps| matches!(steps, [Step::Index(_), Step::Index(_)]));
                    self.warn((is_deep || transform.items().is_some()).then(|| at_location(in_a_list(is_deep))));
                }
                Err(NotIncluded::Left(why)) => {
                    let cause = format!("`{}` is not included: {why}", Shown(written));
                    self.warn([at_location(Diagnostic::new(Code::NOT_INCLUDED, cause))]);
                    let moved = moved(location, &joined("", &file.folder)).filter(|_| !file.folder.is_empty());
                    let place = Path::of_keys(["Parameters", "Location"]);
                    left.push(replaced(call, moved.map(|location| (place, location)).into_iter().collect()));
                }
                // A fault in a file that this one includes has its place already.
                Err(NotIncluded::Refused(error)) if error.span().is_some() => return Err(error),
                Err(NotIncluded::Refused(error)) => return Err(at_location(error)),
            }
        }
        if left == one_or_many(transform) {
            return Ok(None);
        }
        let left = match transform.items() {
            Some(_) if !left.is_empty() => Some(Node::list(left).with_id(transform.id())),
            _ => left.pop(),
        };
        added.extend(left.map(|left| (key.clone(), left)));
        let (before, after) = (fields[..position].iter().cloned(), fields[position + 1..].iter().cloned());
        Ok(Some(Node::object(before.chain(added).chain(after)).with_id(object.id())))
    }

    /// The fields of the file at `location`, but for those that are `taken`, which must have the same value there.
    fn fields_of(&mut self, location: &str, taken: &HashMap<Text, Node>) -> Result<Vec<(Text, Node)>, NotIncluded> {
        let is_first_use = !self.opened.contains_key(location);
        let (path, Template { root, zero_padded_keys, .. }) = self.read(location)?;
        root.fields().ok_or("the file must hold an object, with keys and values")?;
        if self.path.0.len() + root.extent().levels > MAX_NESTING {
            let cause = format!("with this file, nesting is deeper than the limit of {MAX_NESTING} levels");
            return Err(NotIncluded::Refused(Diagnostic::new(Code::INPUT_TOO_DEEP, cause)));
        }
        let earlier = self.inclusions.locations.len();
        let folder = location.trim_end_matches(|character| !std::path::is_separator(character)).into();
        self.chain.push(ChainLink { path, folder, is_first_use });
        let whole = self.node(&root).map_err(NotIncluded::Refused)?.unwrap_or_else(|| root.clone());
        self.chain.pop();

        let differs = |(key, value): &&(Text, Node)| taken.get(key).is_some_and(|other| !is_same_value(value, other));
        if let Some((key, _)) = fields(&whole).iter().find(differs) {
            self.inclusions.locations.truncate(earlier);
            return Err(match key == Function::Transform.name() {
                true => "it has a `Fn::Transform` at its top that cannot be run".into(),
                false => {
                    format!("its key `{}` is also given beside the include, with another value", Shown(key)).into()
                }
            });
        }
        if is_first_use {
            self.warn(self.map.included_notation_warnings(&root, &self.path));
        }
        self.zero_padded_keys.extend(zero_padded_keys);
        self.inclusions.locations.push(location.into());
        Ok(fields(&whole).iter().filter(|(key, _)| !taken.contains_key(key)).cloned().collect())
    }

    /// Each use of a file is parsed anew, so that its nodes have IDs of their own.
    fn read(&mut self, location: &str) -> Result<(PathBuf, Template), NotIncluded> {
        let opened = self.opened.entry(location.into()).or_insert_with(|| (self.open)(location));
        let IncludedFile { path, size, text } = opened.clone()?;
        self.check_chain(&path).map_err(NotIncluded::Refused)?;
        self.room = self.room.checked_sub(size).ok_or_else(too_large)?;
        let file = self.map.add(path.clone(), text.ok_or("the file has bytes that are not text; save it as UTF-8")?);
        self.map.read(file).map(|template| (path, template)).map_err(|fault| match fault.code {
            Code::INPUT_TOO_LARGE => too_large(),
            Code::INPUT_TOO_DEEP => NotIncluded::Refused(fault.focused(Focus::Value)),
            // The line is named and not shown: nothing tells which parts of such a file are secret.
            _ => {
                let place = self.map.mark(None, &fault).map(|span| self.map.name_of_place(&span) + ": ");
                let remedy = fault.remedy.map(|remedy| format!("; {remedy}"));
                [place, Some(fault.cause), remedy].into_iter().flatten().collect::<String>().into()
            }
        })
    }

    fn check_chain(&self, next: &FilePath) -> Result<(), Diagnostic> {
        let cause = match self.chain.iter().position(|file| file.path == next) {
            Some(start) => {
                let cycle = self.chain[start..].iter().map(|file| file.path.as_path()).chain([next]);
                let cycle: Vec<_> = cycle.map(|path| Shown(&path.to_string_lossy()).to_string()).collect();
                format!("the includes make a cycle: {}", cycle.join(" -> "))
            }
            // A link to a folder can give one file any number of paths.
            None if self.chain.len() > MAX_INCLUDE_DEPTH => {
                format!("includes lie inside one another deeper than the limit of {MAX_INCLUDE_DEPTH}")
            }
            None => return Ok(()),
        };
        Err(Diagnostic::new(Code::INCLUDE_CYCLE, cause)
            .help("move what the files share into one that includes neither"))
    }

    fn warn(&mut self, warnings: impl IntoIterator<Item = Diagnostic>) {
        self.warnings.extend(warnings);
        self.warnings.truncate(MAX_FAULTS);
    }
}

fn is_transform_key(step: &Step) -> bool {
    matches!(step, Step::Key(key) if key == Function::Transform.name())
}

fn is_include(call: &Node) -> bool {
    call.get("Name").and_then(Node::as_str) == Some(INCLUDE)
}

fn is_absolute(location: &str) -> bool {
    matches!(FilePath::new(location).components().next(), Some(Component::RootDir | Component::Prefix(_)))
}

/// As CloudFormation takes them: scalars as text, and keys in any order.
fn is_same_value(one: &Node, other: &Node) -> bool {
    let others: HashMap<_, _> = other.children().collect();
    (one.text(), one.is_null(), one.items().is_some()) == (other.text(), other.is_null(), other.items().is_some())
        && one.children().count() == others.len()
        && one.children().all(|(step, child)| others.get(&step).is_some_and(|twin| is_same_value(child, twin)))
}

/// The `Location` of an include, and its text, if that is seen to be a path and not a URL.
fn local_location(call: &Node) -> Option<(&Node, &str)> {
    let location = call.get("Parameters").filter(|_| is_include(call))?.get("Location")?;
    let written = match Function::called_by(location) {
        // A hole at the start could stand for `s3://`.
        Some((Function::Sub, argument)) => {
            one_or_many(argument).first()?.as_str().filter(|text| !text.starts_with("${"))?
        }
        _ => location.as_str()?,
    };
    (!written.contains("://")).then_some((location, written))
}

fn in_an_included_file() -> Diagnostic {
    Diagnostic::new(Code::NESTED_INCLUDE, "CloudFormation runs no include that is in an included file")
        .help("include both files from the template")
}

/// `is_deep` says that its object is in a list inside a list, and otherwise its `Fn::Transform` is a list.
fn in_a_list(is_deep: bool) -> Diagnostic {
    let (place, remedy) = match is_deep {
        true => ("a list inside a list", "include it in a local, and use that here"),
        false => ("a list", "give each `Fn::Transform` one include"),
    };
    let cause = format!("`sam package` does not upload the file of an include that is in {place}");
    Diagnostic::new(Code::INCLUDE_IN_A_LIST, cause)
        .help(format!("{remedy}, or upload the file to S3 before you deploy"))
}

fn too_large() -> NotIncluded {
    let cause = format!(
        "the template and the files that it includes are larger than the limit of {} MiB, or of {MAX_INPUT_VALUES} \
         keys and values",
        MAX_INPUT_BYTES >> 20
    );
    NotIncluded::Refused(
        Diagnostic::new(Code::INPUT_TOO_LARGE, cause).help("a file counts each time that it is included"),
    )
}
