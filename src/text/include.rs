//! `AWS::Include` of a local file. CloudFormation runs it before the macro, so the CLI does too.

use crate::tree::walk::one_or_many;
use std::path::{Component, Path as FilePath, PathBuf};

use foldhash::{HashMap, HashSet};

use super::source::{FileId, SourceMap};
use crate::aws::function::Function;
use crate::aws::transform::INCLUDE;
use crate::tree::code::Code;
use crate::tree::diagnostic::Diagnostic;
use crate::tree::limits::{MAX_FAULTS, MAX_INPUT_BYTES, MAX_INPUT_VALUES, MAX_NESTING};
use crate::tree::node::{Node, Text};
use crate::tree::path::{Path, Step};
use crate::tree::template::Template;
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

/// The template with each local file's keys in place of the `Fn::Transform` that names it, and warnings about the
/// includes that had to stay as they are.
///
/// `open` is given a relative path as it is written, once however often it is used. It gives the file, or why not.
///
/// # Errors
/// If the files together pass a limit on input. A file counts each time that it is included, as an alias does.
pub(crate) fn resolve(
    map: &mut SourceMap,
    template: &Template,
    open: &mut dyn FnMut(&str) -> Result<IncludedFile, String>,
) -> Result<(Template, Vec<Diagnostic>), Diagnostic> {
    let mut includer = Includer {
        room: MAX_INPUT_BYTES.saturating_sub(map.file(FileId::MAIN).text.len()),
        map,
        open,
        opened: HashMap::default(),
        path: Path::default(),
        zero_padded_keys: template.zero_padded_keys.clone(),
        warnings: Vec::new(),
    };
    let root = includer.node(&template.root)?.unwrap_or_else(|| template.root.clone());
    Ok((Template { zero_padded_keys: includer.zero_padded_keys, ..Template::read(root) }, includer.warnings))
}

/// Why a file's keys were not put in.
enum NotIncluded {
    /// The include stays, and the template may still expand.
    Left(String),
    OverLimit(Diagnostic),
}

impl<S: Into<String>> From<S> for NotIncluded {
    fn from(why: S) -> Self {
        Self::Left(why.into())
    }
}

struct Includer<'a> {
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
            changed.extend(self.node(child)?.map(|new| (child.id(), new)));
            self.path.0.pop();
        }
        let rebuilt = (!changed.is_empty())
            .then(|| node.with_children(|child| changed.remove(&child.id()).unwrap_or_else(|| child.clone())));
        Ok(self.object(rebuilt.as_ref().unwrap_or(node))?.or(rebuilt))
    }

    /// Runs the includes of the object's own `Fn::Transform`, which is one call or a list of them.
    fn object(&mut self, object: &Node) -> Result<Option<Node>, Diagnostic> {
        let fields = object.fields().unwrap_or_default();
        let Some(position) = fields.iter().position(|(key, _)| key == Function::Transform.name()) else {
            return Ok(None);
        };
        let (key, transform) = &fields[position];
        let mut taken: HashSet<Text> = fields.iter().map(|(key, _)| key.clone()).collect();
        let (mut added, mut left, mut follows_macro) = (Vec::new(), Vec::new(), false);
        for (index, call) in one_or_many(transform).iter().enumerate() {
            follows_macro |= !is_include(call);
            let Some((location, written)) = local_location(call) else {
                left.push(call.clone());
                continue;
            };
            let steps = [Step::Key(key.clone())].into_iter().chain(transform.items().map(|_| Step::Index(index)));
            let path = Path(self.path.0.iter().cloned().chain(steps).collect());
            let focus = self.map.value(location.id()).map(|span| self.map.focus_on(&span)).unwrap_or_default();
            let at_location = |diagnostic: Diagnostic| diagnostic.at(path.clone()).focused(focus.clone());
            let outcome = match location.as_str() {
                None => Err("its `Location` is computed, and `sam package` uploads only a plain path".into()),
                Some(_) if follows_macro => Err("a macro runs before it, and may change what is beside it".into()),
                Some(location) => self.fields_of(location, &taken),
            };
            match outcome {
                Ok(fields) => {
                    taken.extend(fields.iter().map(|(key, _)| key.clone()));
                    added.extend(fields);
                    self.warn(transform.items().map(|_| at_location(in_a_list())));
                }
                Err(NotIncluded::Left(why)) => {
                    let cause = format!("`{}` is not included: {why}", Shown(written));
                    self.warn([at_location(Diagnostic::new(Code::NOT_INCLUDED, cause))]);
                    left.push(call.clone());
                }
                Err(NotIncluded::OverLimit(error)) => return Err(at_location(error)),
            }
        }
        if left.len() == one_or_many(transform).len() {
            return Ok(None);
        }
        added.extend((!left.is_empty()).then(|| (key.clone(), Node::list(left).with_id(transform.id()))));
        let (before, after) = (fields[..position].iter().cloned(), fields[position + 1..].iter().cloned());
        Ok(Some(Node::object(before.chain(added).chain(after)).with_id(object.id())))
    }

    /// The fields of the file at `location`, none of which may have a key that is `taken`.
    fn fields_of(&mut self, location: &str, taken: &HashSet<Text>) -> Result<Vec<(Text, Node)>, NotIncluded> {
        let is_first_use = !self.opened.contains_key(location);
        let Template { root, zero_padded_keys, .. } = self.read(location)?;
        let fields = root.fields().ok_or("the file must hold an object, with keys and values")?;
        if has_include(&root) {
            return Err("the file includes another, which CloudFormation does not allow".into());
        }
        if let Some((key, _)) = fields.iter().find(|(key, _)| taken.contains(key)) {
            return Err(format!("its key `{}` is also given beside the include", Shown(key)).into());
        }
        if self.path.0.len() + root.extent().levels > MAX_NESTING {
            let cause = format!("with this file, nesting is deeper than the limit of {MAX_NESTING} levels");
            return Err(NotIncluded::OverLimit(Diagnostic::new(Code::INPUT_TOO_DEEP, cause)));
        }
        if is_first_use {
            self.warn(self.map.included_notation_warnings(&root, &self.path));
        }
        self.zero_padded_keys.extend(zero_padded_keys);
        Ok(fields.to_vec())
    }

    /// Each use of a file is parsed anew, so that its nodes have IDs of their own.
    fn read(&mut self, location: &str) -> Result<Template, NotIncluded> {
        if matches!(FilePath::new(location).components().next(), Some(Component::RootDir | Component::Prefix(_))) {
            return Err("only a relative path is read".into());
        }
        let opened = self.opened.entry(location.into()).or_insert_with(|| (self.open)(location));
        let IncludedFile { path, size, text } = opened.clone()?;
        self.room = self.room.checked_sub(size).ok_or_else(too_large)?;
        let file = self.map.add(path, text.ok_or("the file has bytes that are not text; save it as UTF-8")?);
        self.map.read(file).map_err(|fault| match fault.code {
            Code::INPUT_TOO_LARGE => too_large(),
            Code::INPUT_TOO_DEEP => NotIncluded::OverLimit(fault),
            // The line is named and not shown: nothing tells which parts of such a file are secret.
            _ => {
                let place = self.map.mark(None, &fault).map(|span| self.map.name_of_place(&span) + ": ");
                let remedy = fault.remedy.map(|remedy| format!("; {remedy}"));
                [place, Some(fault.cause), remedy].into_iter().flatten().collect::<String>().into()
            }
        })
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

fn has_include(node: &Node) -> bool {
    Function::Transform.argument_in(node).is_some_and(|transform| one_or_many(transform).iter().any(is_include))
        || node.children().any(|(_, child)| has_include(child))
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

fn in_a_list() -> Diagnostic {
    Diagnostic::new(Code::INCLUDE_IN_A_LIST, "`sam package` does not upload the file of an include that is in a list")
        .help("give each `Fn::Transform` one include, or upload the file to S3 before you deploy")
}

fn too_large() -> NotIncluded {
    let cause = format!(
        "the template and the files that it includes are larger than the limit of {} MiB, or of {MAX_INPUT_VALUES} \
         keys and values",
        MAX_INPUT_BYTES >> 20
    );
    NotIncluded::OverLimit(
        Diagnostic::new(Code::INPUT_TOO_LARGE, cause).help("a file counts each time that it is included"),
    )
}
