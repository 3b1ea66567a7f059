//! `require` and `module.exports`, which say what `import` and `export` do.

use oxc_ast::ast::{Expression, Statement};
use oxc_span::GetSpan;

/// The name of a whole module's value, as for `export =`.
pub const WHOLE: &str = "=";

/// The path in `require("path")`.
pub fn required<'e>(expression: &'e Expression) -> Option<&'e str> {
    let Expression::CallExpression(call) = expression else { return None };
    call.common_js_require().map(|path| path.value.as_str())
}

/// The name and the value in `exports.name = value` or `module.exports = value`.
pub fn exported<'s, 'a>(
    statement: &'s Statement<'a>,
    text: &str,
) -> Option<(String, &'s Expression<'a>)> {
    let Statement::ExpressionStatement(statement) = statement else { return None };
    let Expression::AssignmentExpression(assignment) = &statement.expression else { return None };
    let target = assignment.left.span().source_text(text);
    let name = match target.trim_start_matches("module.").strip_prefix("exports")? {
        "" => WHOLE,
        rest => rest.strip_prefix('.').filter(|name| !name.contains('.'))?,
    };
    Some((name.into(), &assignment.right))
}
