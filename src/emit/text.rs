//! Writing pieces of text as a `Fn::Sub`, so that each comes out as the text that it is.

use foldhash::{HashMap, HashSet};

use super::Emitter;
use super::place::{Place, Slot};
use crate::aws::function::Function;
use crate::residual::{Kind, Value};
use crate::tree::halt::Result;
use crate::tree::node::{Node, Text};

pub(super) enum Piece {
    Literal(Text),
    /// What goes between `${` and `}`.
    Name(Text),
    /// A function, with the name that it would like as a variable.
    Function(Text, Node),
}

impl<'t> Emitter<'_, 't> {
    pub(super) fn emit_text(&self, text: &Value<'t>, place: Place) -> Result<'t, Node> {
        let (mut pieces, mut spare) = (Vec::new(), Vec::new());
        self.add_piece(&Text::new(), text, place.argument(Slot::Anything), &mut pieces, &mut spare)?;
        Ok(sub_node(&pieces, spare, &self.program.loop_identifiers))
    }

    fn add_piece(
        &self,
        hint: &Text,
        value: &Value<'t>,
        place: Place,
        pieces: &mut Vec<Piece>,
        spare: &mut Vec<(Text, Node)>,
    ) -> Result<'t, ()> {
        let site = value.site;
        let _level = self.budget.enter(site)?;
        self.evaluator.note_read(value);
        let inner = match value.kind() {
            Kind::Text { spare: own, .. } => {
                for (name, variable) in own {
                    spare.push((name.clone(), self.emit(variable, place)?));
                }
                self.evaluator.pieces(value)?
            }
            Kind::Call(Function::Sub, arguments) if arguments.len() == 1 => self.evaluator.pieces(value)?,
            _ => None,
        };
        if let Some(inner) = inner {
            return inner.iter().try_for_each(|(hint, piece)| self.add_piece(hint, piece, place, pieces, spare));
        }
        self.budget.hold(site, size_of::<Piece>())?;
        let piece = match (value.as_scalar(), value.kind()) {
            (Some(scalar), _) => Piece::Literal(scalar.clone().into_text()),
            (_, Kind::Name(name)) => self.evaluator.check_is_made(name, site).map(|()| Piece::Name(name.dotted()))?,
            _ => piece_of(hint, self.emit(value, place)?),
        };
        if let Piece::Literal(text) | Piece::Name(text) = &piece {
            self.budget.write(site, text.len())?;
        }
        pieces.push(piece);
        Ok(())
    }
}

pub(super) fn piece_of(hint: &Text, node: Node) -> Piece {
    if node.text().is_some() { Piece::Literal(node.into_text()) } else { Piece::Function(hint.clone(), node) }
}

#[derive(Default)]
struct Variables<'p> {
    /// Names that the text uses already, which a variable would capture.
    taken: HashSet<&'p str>,
    /// A `Fn::ForEach` would capture a variable with the name of its identifier.
    loop_identifiers: Option<&'p HashSet<&'p str>>,
    named: HashMap<Node, Text>,
    /// How many variables have wanted each name.
    wishes: HashMap<Text, usize>,
    fields: Vec<(Text, Node)>,
}

impl Variables<'_> {
    fn name(&mut self, hint: &str, node: &Node) -> Text {
        if let Some(name) = self.named.get(node) {
            return name.clone();
        }
        // With no digits in the stem, a numbered name cannot meet another stem.
        let stem: Text = hint.chars().filter(char::is_ascii_alphabetic).take(64).collect();
        let stem = if stem.is_empty() { "Value".into() } else { stem };
        let wishes = self.wishes.entry(stem.clone()).or_default();
        let name = loop {
            *wishes += 1;
            let name = if *wishes == 1 { stem.clone() } else { ecow::eco_format!("{stem}{wishes}") };
            if ![Some(&self.taken), self.loop_identifiers]
                .into_iter()
                .flatten()
                .any(|names| names.contains(name.as_str()))
            {
                break name;
            }
        };
        self.named.insert(node.clone(), name.clone());
        self.fields.push((name.clone(), node.clone()));
        name
    }

    /// Appends `literal`, which is followed by a hole or the end.
    fn escape(&mut self, literal: &str, text: &mut String) {
        let mut runs = literal.split("${");
        text.extend(runs.next());
        for run in runs {
            if run.contains('}') {
                text.push_str("${!");
            } else {
                // Nobody knows what CloudFormation makes of an escape that is never closed.
                text.extend(["${", &self.name("Open", &Node::string("${")), "}"]);
            }
            text.push_str(run);
        }
    }
}

/// A plain string if every piece is a literal.
pub(super) fn sub_node(pieces: &[Piece], spare: Vec<(Text, Node)>, loop_identifiers: &HashSet<&str>) -> Node {
    let names = pieces.iter().filter_map(|piece| match piece {
        Piece::Name(name) => name.split('.').next(),
        _ => None,
    });
    let mut variables =
        Variables { taken: names.collect(), loop_identifiers: Some(loop_identifiers), ..Variables::default() };
    let (mut text, mut literal) = (String::new(), String::new());
    for piece in pieces {
        let name = match piece {
            Piece::Literal(more) => {
                literal.push_str(more);
                continue;
            }
            Piece::Name(name) => name.clone(),
            Piece::Function(hint, node) => variables.name(hint, node),
        };
        variables.escape(&literal, &mut text);
        literal.clear();
        text.extend(["${", &name, "}"]);
    }
    if text.is_empty() && spare.is_empty() {
        return Node::string(literal);
    }
    variables.escape(&literal, &mut text);
    for (hint, node) in &spare {
        variables.name(hint, node);
    }
    if variables.fields.is_empty() {
        return Function::Sub.node([Node::string(text)]);
    }
    Function::Sub.node([Node::string(text), Node::object(variables.fields)])
}
