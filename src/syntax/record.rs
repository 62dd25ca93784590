//! Recording the [`Bindings`] while parsing. Each method does nothing unless they were asked for.

use super::bindings::{Bindings, Declaration, DeclarationKind, MapDeclaration, NameUse, Namespace, UseTarget};
use super::declarations::Meaning;
use super::declarations::{entries, family_name};
use super::expr::{Expr, Form, Key, Root};
use super::module::our_modules;
use super::parser::{Binder, BinderState, Context, Parser};
use super::program::Section;
use super::scope::head;
use crate::aws::tokens::{Token, tokens};
use crate::tree::budget::VALUE_BYTES;
use crate::tree::fault::Site;
use crate::tree::node::{Node, NodeId, Text};

impl Bindings {
    /// With what the sections of `root` declare.
    pub(super) fn declared_in(root: &Node) -> Self {
        let mut bindings = Self::default();
        // With the room that growing would add, the largest input would take more memory than a refusal may.
        let sections = ["Parameters", "Mappings", "Locals"].into_iter().chain(Section::ALL.map(Section::name));
        bindings.declarations.reserve_exact(sections.map(|section| entries(root, section).len()).sum());
        let mut add = |namespace, name: &Text, kind, node: &Node| {
            bindings.by_name.entry((namespace, name.clone())).or_insert(node.id());
            bindings.declare(name, kind, node, None);
        };
        for (section, namespace, kind) in [
            ("Parameters", Namespace::Values, DeclarationKind::Parameter),
            ("Mappings", Namespace::Mappings, DeclarationKind::Mapping),
            ("Locals", Namespace::Values, DeclarationKind::Local),
        ] {
            entries(root, section).iter().for_each(|(name, node)| add(namespace, name, kind, node));
        }
        for section in Section::ALL {
            for (key, node) in entries(root, section.name()) {
                match family_name(key, node) {
                    Some(name) => add(section.into(), &name.into(), DeclarationKind::Family(section), node),
                    None => add(section.into(), key, DeclarationKind::Entry(section), node),
                }
            }
        }
        [root.get("Locals"), our_modules(root)].into_iter().flatten().for_each(|section| bindings.add_ours(section));
        bindings
    }

    fn declare(&mut self, name: impl Into<Text>, kind: DeclarationKind, node: &Node, map: Option<NodeId>) {
        self.declarations.insert(node.id(), Declaration { name: name.into(), kind, node: node.clone(), map });
    }

    fn add_ours(&mut self, node: &Node) {
        self.ours.insert(node.id());
        self.first_use = Some(self.first_use.map_or(node.id(), |first| first.min(node.id())));
    }
}

impl<'t> Parser<'_, 't> {
    /// Notes that the macro computes `expr`, unless that is only for the sake of something inside it.
    #[inline]
    pub(super) fn record_expr(&mut self, expr: &Expr<'t>) {
        let (Some(bindings), Some(form)) = (&mut self.bindings, expr.form()) else { return };
        let is_itself_ours = match form {
            Form::List(..) | Form::Call(..) => false,
            Form::Object(fields) => fields.iter().any(|(key, _)| matches!(key, Key::Computed(_))),
            Form::If(choice) => choice.test.site().as_str().is_none(),
            _ => true,
        };
        if is_itself_ours {
            bindings.add_ours(expr.site());
        }
    }

    pub(super) fn record_map(&mut self, node: Site<'t>, variables: Site<'t>, options: Option<Site<'t>>) {
        let Some(bindings) = &mut self.bindings else { return };
        let (variables, options) = (variables.clone(), options.cloned());
        bindings.maps.insert(node.id(), MapDeclaration { node: node.clone(), variables, options, outer: self.map });
        bindings.add_ours(node);
    }

    /// An instance uses each name of its caller that a parameter with no argument may take.
    pub(super) fn record_instance(&mut self, node: Site<'t>, module: usize) {
        let Some(bindings) = &mut self.bindings else { return };
        bindings.instances.insert(node.id(), module);
        bindings.add_ours(node);
        for (name, declared) in entries(self.modules.written[module].1, "Parameters") {
            let is_given = node.get("Properties").is_some_and(|arguments| arguments.get(name).is_some());
            let is_callers = matches!(
                self.names.get(Section::Resources, name),
                Some(Meaning::Parameter(_) | Meaning::Argument(_) | Meaning::Local(_))
            );
            if is_callers && !is_given && self.has_room(declared, VALUE_BYTES) {
                self.record_use(node, name, Namespace::Values);
            }
        }
    }

    /// Puts a variable, a `Let` or the identifier of a loop in scope.
    pub(super) fn bind(&mut self, name: &'t str, node: Site<'t>, state: BinderState, root: Root) {
        self.scope.push(Binder { name, node: node.id(), state, uses: Default::default(), root });
        let Some(bindings) = &mut self.bindings else { return };
        match (state, root) {
            (BinderState::Foreign, _) => bindings.declare(name, DeclarationKind::LoopIdentifier, node, None),
            (_, Root::Let { .. }) => bindings.declare(name, DeclarationKind::Let, node, self.map),
            _ => bindings.declare(name, DeclarationKind::Variable, node, self.map),
        }
    }

    pub(super) fn record_use(&mut self, site: Site<'t>, name: &str, namespace: Namespace) {
        let Some(bindings) = &self.bindings else { return };
        let first_segment = name.split('.').next().unwrap_or(name);
        let binder = head(name).filter(|_| namespace == Namespace::Values).and_then(|head| self.binder(head));
        let candidates = [Some(name), head(name), Some(first_segment)].into_iter().flatten();
        let mut declared = candidates.filter_map(|name| bindings.by_name.get(&(namespace, name.into())).copied());
        let id = binder.map(|(slot, _)| self.scope[slot].node).or_else(|| declared.next());
        let target = match (id, first_segment.find(['$', '&'])) {
            (Some(id), _) => UseTarget::Declared(id),
            (None, Some(end)) => UseTarget::Computed { start: name[..end].into() },
            (None, None) if name.starts_with("AWS::") => UseTarget::Pseudo,
            (None, None) => UseTarget::Undeclared,
        };
        self.add_use(site, name, namespace, target);
    }

    /// Records `written`, which stands where a name does: as text, or as a function that may give any name.
    pub(super) fn record_name(&mut self, written: Site<'t>, namespace: Namespace) {
        match written.text() {
            Some(name) => self.record_use(written, name, namespace),
            None => self.add_use(written, "", namespace, UseTarget::Computed { start: "".into() }),
        }
    }

    fn add_use(&mut self, site: Site<'t>, name: &str, namespace: Namespace, target: UseTarget) {
        let Some(bindings) = &mut self.bindings else { return };
        bindings.uses.push(NameUse { node: site.clone(), name: name.into(), namespace, target, scope: self.map });
    }

    /// Records the names in a `Fn::Sub` that is left as it is, but for those that `is_own` to it.
    pub(super) fn record_holes(&mut self, site: Site<'t>, text: &str, is_own: impl Fn(&str) -> bool) {
        if self.bindings.is_some() {
            for token in tokens(text) {
                if let Token::Hole(hole) = token
                    && !is_own(hole)
                {
                    self.record_use(site, hole.trim(), Namespace::Values);
                }
            }
        }
    }

    /// Records the names in the sections that the macro leaves alone, but where CloudFormation reads a `Ref`.
    pub(super) fn record_other_sections(&mut self, root: Site<'t>) {
        let Some(bindings) = self.bindings.as_mut().filter(|_| self.module.is_none()) else { return };
        let before = (std::mem::take(&mut bindings.ours), bindings.first_use);
        let findings = std::mem::take(&mut self.findings);
        for section in ["Transform", "Rules", "Metadata"].into_iter().filter_map(|name| root.get(name)) {
            self.expr(section, Context::default());
        }
        self.findings = findings;
        self.bindings.iter_mut().for_each(|bindings| (bindings.ours, bindings.first_use) = before.clone());
    }
}
