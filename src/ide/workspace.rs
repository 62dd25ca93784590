//! The open files and the settings, and the templates that are understood from them.

use std::cell::{OnceCell, RefCell};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use foldhash::HashMap;
use indexmap::IndexSet;
use line_index::{TextSize, WideEncoding};

use super::analysis::{Analysis, Cursor, Examined};
use super::document::{Document, Location, TextPosition, TextRange};
use super::finding::EditorFinding;
use super::repair::repaired;
use crate::project::Project;
use crate::project::deployment::DeploymentOptions;
use crate::project::files::Buffers;
use crate::text::source::{SourceMap, Span};

/// The files that the editor holds, whether or not they are saved.
#[derive(Clone, Default)]
pub(super) struct OpenFiles(BTreeMap<PathBuf, Rc<OpenFile>>);

struct OpenFile {
    document: Document,
    /// The line that was last changed.
    typing: Option<u32>,
    /// What is read in place of a text that does not parse.
    repair: OnceCell<Option<Arc<str>>>,
}

impl OpenFile {
    fn repair(&self) -> Option<&Arc<str>> {
        self.repair.get_or_init(|| repaired(&self.document.text, self.typing).map(Arc::from)).as_ref()
    }
}

impl OpenFiles {
    pub fn document(&self, path: &Path) -> Option<&Document> {
        self.0.get(path).map(|file| &file.document)
    }

    pub fn as_typed(&self) -> Buffers {
        Buffers(self.0.iter().map(|(path, file)| (path.clone(), file.document.text.clone())).collect())
    }

    pub fn as_repaired(&self) -> Buffers {
        let text = |file: &OpenFile| file.repair().unwrap_or(&file.document.text).clone();
        Buffers(self.0.iter().map(|(path, file)| (path.clone(), text(file))).collect())
    }

    pub fn is_half_typed(&self, path: &Path) -> bool {
        self.0.get(path).is_some_and(|file| file.repair().is_some())
    }

    /// Where the editor has `span`. That may be of a repaired text, so it is held to the line as it was typed.
    pub fn locate(&self, map: &SourceMap, span: &Span) -> Location {
        let source = map.file(span.file);
        let position = |offset: usize| {
            let offset = TextSize::try_from(source.text.floor_char_boundary(offset)).ok()?;
            let found = source.lines().try_line_col(offset)?;
            let Some(document) = self.document(&source.path) else {
                let found = source.lines().to_wide(WideEncoding::Utf16, found)?;
                return Some(TextPosition { line: found.line, column: found.col });
            };
            let line = document.line(found.line);
            let offset = line.start.max(document.mark_bytes()) + found.col as usize;
            Some(document.position(offset.min(line.end)))
        };
        let [start, end] = [span.bytes.start, span.bytes.end].map(|offset| position(offset).unwrap_or_default());
        Location { path: source.path.clone(), range: TextRange { start, end } }
    }
}

/// The files on the disk that may include another.
#[derive(Default)]
pub(crate) struct IncluderSearch {
    pub candidates: Vec<PathBuf>,
    /// There were too many files to look at them all.
    pub is_cut_short: bool,
}

/// The templates on the disk that include other files, each with those files.
struct Includers {
    templates: Vec<(PathBuf, Vec<PathBuf>)>,
    is_cut_short: bool,
}

pub(crate) struct Workspace {
    pub(super) open: OpenFiles,
    options: DeploymentOptions,
    search: Box<dyn Fn() -> IncluderSearch>,
    includers: OnceCell<Includers>,
    examined: RefCell<HashMap<PathBuf, Rc<Examined>>>,
}

impl Workspace {
    pub fn new(search: impl Fn() -> IncluderSearch + 'static) -> Self {
        let (open, options, includers, examined) = Default::default();
        Self { open, options, search: Box::new(search), includers, examined }
    }

    pub fn options(&self) -> &DeploymentOptions {
        &self.options
    }

    pub fn configure(&mut self, options: DeploymentOptions) {
        self.options = options;
        self.examined.get_mut().clear();
    }

    /// Forgets what was read from the disk.
    pub fn reread(&mut self) {
        self.examined.get_mut().clear();
    }

    /// Also forgets which files on the disk include which. That takes a search of the whole folder to learn again.
    pub fn search_again(&mut self) {
        self.includers.take();
        self.reread();
    }

    pub fn document(&self, path: &Path) -> Option<&Document> {
        self.open.document(path)
    }

    pub fn buffers(&self) -> Buffers {
        self.open.as_typed()
    }

    /// Opens a file, or changes it.
    pub fn set(&mut self, path: &Path, text: String) {
        let before = self.document(path);
        let typing = before.map(|before| before.position(before.change_to(&text).0.start).line);
        if before.is_none() {
            self.search_again();
        }
        self.examined.get_mut().retain(|_, examined| !examined.files.iter().any(|file| file == path));
        let file = OpenFile { document: Document::new(text), typing, repair: OnceCell::new() };
        self.open.0.insert(path.into(), Rc::new(file));
    }

    pub fn close(&mut self, path: &Path) {
        self.open.0.remove(path);
        self.reread();
    }

    pub(super) fn examined(&self, path: &Path) -> Rc<Examined> {
        let mut all = self.examined.borrow_mut();
        all.entry(path.into()).or_insert_with(|| Rc::new(Examined::of(path, &self.open, &self.options))).clone()
    }

    fn includers(&self) -> &Includers {
        self.includers.get_or_init(|| {
            let IncluderSearch { candidates, is_cut_short } = (self.search)();
            let included = |path: PathBuf| {
                let file = Project::disk().template(&path).ok()?;
                Some((path, file.map.files().skip(1).map(|(_, source)| source.path.clone()).collect()))
            };
            Includers { templates: candidates.into_iter().filter_map(included).collect(), is_cut_short }
        })
    }

    /// Whether a template that includes `path` may have been missed.
    pub(super) fn may_miss_includers(&self, path: &Path) -> bool {
        !self.examined(path).declares_macro && self.includers().is_cut_short
    }

    /// The templates through which `path` is judged: the outermost that include it, or else itself if it is one.
    ///
    /// A file that declares the macro stands by itself, so the disk is searched for its includers only if `is_thorough`.
    pub(super) fn templates_reading(&self, path: &Path, is_thorough: bool) -> Vec<Rc<Analysis>> {
        let mut candidates: IndexSet<&Path> = self.open.0.keys().map(PathBuf::as_path).collect();
        if is_thorough || !self.examined(path).declares_macro {
            let includers = self.includers().templates.iter().filter(|(_, files)| files.iter().any(|own| own == path));
            candidates.extend(includers.map(|(template, _)| template.as_path()));
        }
        candidates.insert(path);
        let analyses = candidates.into_iter().filter_map(|candidate| self.examined(candidate).analysis.clone());
        let reading: Vec<_> = analyses.filter(|analysis| analysis.reads(path)).collect();
        let includes = |one: &Analysis, other: &Analysis| one.reads(other.path()) && !other.reads(one.path());
        reading.iter().filter(|one| !reading.iter().any(|other| includes(other, one))).cloned().collect()
    }

    pub fn templates_of(&self, path: &Path) -> Vec<PathBuf> {
        self.templates_reading(path, false).iter().map(|analysis| analysis.path().into()).collect()
    }

    /// The place in each template that reads `path`.
    pub(super) fn cursors(&self, path: &Path, position: TextPosition, is_thorough: bool) -> Vec<Cursor> {
        let analyses = self.templates_reading(path, is_thorough).into_iter();
        analyses.filter_map(|analysis| Cursor::new(analysis, path, position)).collect()
    }

    /// What `check` finds in the open templates, and in the open files that other templates include.
    pub fn findings(&self) -> IndexSet<EditorFinding> {
        let templates: IndexSet<_> = self.open.0.keys().flat_map(|path| self.templates_of(path)).collect();
        let mut all = IndexSet::new();
        for template in templates {
            let is_shown = |found: &&EditorFinding| {
                self.document(&template).or_else(|| self.document(&found.location.path)).is_some()
            };
            all.extend(self.examined(&template).findings.iter().filter(is_shown).cloned());
        }
        all
    }
}
