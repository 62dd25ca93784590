//! Turns `src/aws/schema/lists.txt`, which is made to be read, into arrays that are ready to search.
//! They hold offsets and no pointers, so they cost nothing at start-up.

use std::collections::HashMap;
use std::fmt::Write;
use std::path::Path;
use std::{env, fs};

const TABLE: &str = "src/aws/schema/lists.txt";

/// Rust source for each element of the arrays in `src/aws/schema/mod.rs`.
#[derive(Default)]
struct Arrays<'a> {
    names: String,
    name_starts: HashMap<&'a str, usize>,
    shapes: Vec<String>,
    edges: Vec<String>,
    leaves: HashMap<&'a str, usize>,
}

impl<'a> Arrays<'a> {
    /// Adds edges in the order that `Edges::find` searches, and gives their range.
    fn edges(&mut self, mut edges: Vec<(&'a str, usize)>) -> String {
        edges.sort_unstable_by_key(|&(name, _)| (name.len(), name));
        let range = format!("Edges({}, {})", self.edges.len(), edges.len());
        for (name, target) in edges {
            let start = *self.name_starts.entry(name).or_insert_with(|| {
                self.names.push_str(name);
                self.names.len() - name.len()
            });
            self.edges.push(format!("Edge({start}, {}, {target})", name.len()));
        }
        range
    }

    fn shape(&mut self, list: &str, mut edges: Vec<(&'a str, usize)>) -> String {
        let mut take = |key| edges.extract_if(.., |(name, _)| *name == key).next().map(|(_, target)| target);
        let (item, map_value) = (take("[]"), take("*"));
        let items = match list.trim_end_matches('?') {
            "-" => "None",
            "scalars" => "Some(Items::Scalars)",
            "objects" => "Some(Items::Objects)",
            "lists" => "Some(Items::Lists)",
            "mixed" => "Some(Items::Mixed)",
            other => panic!("{TABLE} has an unknown shape, {other}"),
        };
        let only_list = !list.ends_with(['-', '?']);
        let fields = self.edges(edges);
        format!(
            "Row {{ items: {items}, only_list: {only_list}, item: {item:?}, map_value: {map_value:?}, fields: {fields} }}"
        )
    }

    fn leaf(&mut self, list: &'a str) -> usize {
        if !self.leaves.contains_key(list) {
            let shape = self.shape(list, Vec::new());
            self.leaves.insert(list, self.shapes.len());
            self.shapes.push(shape);
        }
        self.leaves[list]
    }

    fn resource(&mut self, lines: &[&'a str]) -> String {
        let (attributes, shapes): (Vec<_>, Vec<_>) =
            lines.iter().map(|line| line.trim_start()).partition(|line| line.starts_with('@'));
        let shapes = shapes.iter().map(|line| line.split(' ').collect::<Vec<_>>());
        let (names, shapes): (Vec<_>, Vec<_>) = shapes.partition(|words| ["%", "$"].contains(&words[0]));
        let first = self.shapes.len();
        let numbers: HashMap<_, _> = shapes.iter().map(|words| words[0]).zip(first..).collect();
        self.shapes.resize(first + shapes.len(), String::new());
        for words in &shapes {
            let edges = words[2..].iter().map(|edge| edge.split_once('=').expect("an edge is KEY=SHAPE"));
            let edges =
                edges.map(|(key, to)| (key, numbers.get(to).copied().unwrap_or_else(|| self.leaf(to)))).collect();
            self.shapes[numbers[words[0]]] = self.shape(words[1], edges);
        }
        let attributes = self.edges(attributes.iter().map(|line| (&line[1..], 0)).collect());
        let [arns, scalars] = ["%", "$"].map(|mark| {
            let marked = names.iter().filter(|words| words[0] == mark).flat_map(|words| &words[1..]);
            self.edges(marked.map(|name| (*name, 0)).collect())
        });
        let properties = numbers.get("Properties");
        format!(
            "Resource {{ properties: {properties:?}, list_attributes: {attributes}, arn_attributes: {arns}, \
             scalar_properties: {scalars} }}"
        )
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rerun-if-changed={TABLE}");
    let table = fs::read_to_string(TABLE)?;
    let lines: Vec<_> = table.lines().filter(|line| !line.starts_with('#')).collect();
    let mut arrays = Arrays::default();
    let (types, resources): (Vec<_>, Vec<_>) =
        lines.chunk_by(|_, next| next.starts_with(' ')).map(|block| (block[0], arrays.resource(&block[1..]))).unzip();
    let types = arrays.edges(types.into_iter().zip(0..).collect());

    let mut source = format!("const TYPES: Edges = {types};\nstatic NAMES: &[u8] = b{:?};\n", arrays.names);
    for (name, element, rows) in
        [("RESOURCES", "Resource", resources), ("SHAPES", "Row", arrays.shapes), ("EDGES", "Edge", arrays.edges)]
    {
        writeln!(source, "static {name}: [{element}; {}] = [\n{}\n];", rows.len(), rows.join(",\n"))?;
    }
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("lists.rs"), source)?)
}
