//! Messages for people, laid out like a compiler's.

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};

use crate::project::place::{Excerpt, LineSpan, Placed};
use crate::tree::wording::is_control;

/// Wider than any excerpt, so that the renderer cuts nothing more.
const RENDERER: Renderer = Renderer::styled().term_width(1000);

pub(super) fn diagnostic(
    Placed { diagnostic, file, position, excerpt, further, edit }: &Placed,
    level: &str,
) -> String {
    let (place, excerpt) = (position.as_ref(), excerpt.as_ref());
    let level = match level {
        "Error" => Level::ERROR,
        "Warning" => Level::WARNING,
        _ => Level::INFO,
    };
    let title = Group::with_title(level.clone().primary_title(printable(&diagnostic.cause)).id(diagnostic.code()));
    let file = file.as_deref().map(printable);
    let origin = file.as_deref().map(|file| match place {
        Some(place) => Origin::path(file).line(place.line).char_column(place.column),
        None => Origin::path(file),
    });
    let (head, body) = match place.zip(excerpt) {
        None => (None, title.elements(origin)),
        Some((place, Excerpt { text, mark })) => {
            let snippet =
                Snippet::source(text).line_start(place.line).annotation(AnnotationKind::Primary.span(mark.clone()));
            // The renderer counts the column in the excerpt, which is wrong once that was cut or masked.
            if text[..mark.start].chars().count() + 1 == place.column {
                (None, title.element(snippet.path(file.as_deref())))
            } else {
                (Some(title.elements(origin)), Group::with_level(level).element(snippet))
            }
        }
    };

    let details = [
        ("at", Some(diagnostic.path()).filter(|path| !path.is_empty())),
        ("for", diagnostic.items_line()),
        ("used at", diagnostic.used_at.as_ref().map(ToString::to_string)),
    ];
    let further = further.iter().map(|(place, file, LineSpan { line, column, .. })| {
        (place.label.as_str(), Some(format!("{}:{line}:{column} ({})", printable(file), place.path)))
    });
    // A remedy that asks "did you mean" already is the fix.
    let fix =
        edit.as_ref().filter(|_| !diagnostic.remedy.as_ref().is_some_and(|remedy| remedy.contains("did you mean")));
    let fix = fix.map(|(edit, _)| format!("write `{}`", printable(&edit.text)));
    let details = details.into_iter().chain(further).chain([("help", diagnostic.remedy.clone()), ("fix", fix)]);
    let details = details.filter_map(|(name, text)| Some(Level::NOTE.with_name(name).message(text?)));
    let groups: Vec<_> = head.into_iter().chain([body.elements(details)]).collect();
    RENDERER.render(&groups) + "\n"
}

pub(super) fn note(message: &str, help: Option<&str>) -> String {
    let help = help.map(|help| Level::HELP.message(help));
    RENDERER.render(&[Level::NOTE.primary_title(message).elements(help)])
}

/// With nothing that a terminal would act on. Unlike `Shown` it is whole, as a file's name must be to serve as a link.
pub(in crate::cli) fn printable(name: &str) -> String {
    let escape = |character: char| {
        if is_control(character) { character.escape_default().to_string() } else { character.to_string() }
    };
    name.chars().map(escape).collect()
}
