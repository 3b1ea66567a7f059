//! From oxc's syntax tree to [`Declarations`].

use anyhow::bail;
use oxc_allocator::Allocator;
use oxc_ast::ast::{
    BindingPattern, Class, ClassElement, Comment, Declaration, ExportDefaultDeclarationKind,
    Expression, FormalParameters, Function, MethodDefinitionKind, ObjectPropertyKind, PropertyKey,
    Statement, TSAccessibility, TSInterfaceDeclaration, TSMethodSignatureKind,
    TSNamespaceDeclaration, TSNamespaceDeclarationBody, TSSignature, TSType, TSTypeAnnotation,
    TSTypeOperatorOperator,
};
use oxc_parser::Parser;
use oxc_span::{GetSpan, SourceType, Span};

use super::{
    common_js,
    declarations::{Declarations, Kind, Member, Reference, Shape},
    modules::qualify,
};
use crate::index::{input::place, prose::Doc};

/// Adds one file's declarations. An error that the parser recovers from is only a warning.
pub fn read(file: usize, text: &str, declarations: &mut Declarations) -> anyhow::Result<()> {
    let allocator = Allocator::default();
    let language =
        SourceType::from_path(&declarations.modules.all[file].path).unwrap_or(SourceType::d_ts());
    let parsed = Parser::new(&allocator, text, language).parse();
    if let Some(error) = parsed.diagnostics.errors().next() {
        let offset = error.labels.first().map_or(0, |label| label.offset() as usize);
        let place = place(&declarations.modules.all[file].path, text.as_bytes(), offset);
        if parsed.panicked {
            bail!("{place}: {error}");
        }
        eprintln!("warning: {place}: {error}");
    }
    for line in text.lines().filter(|line| line.starts_with("/// <reference path=")) {
        line.split(['"', '\'']).nth(1).and_then(|path| declarations.modules.beside(file, path));
    }
    let scope = declarations.modules.read(file, &parsed.program.body, text);
    let mut reader = Reader { file, text, comments: &parsed.program.comments, declarations };
    reader.statements(&parsed.program.body, &scope);
    Ok(())
}

struct Reader<'r> {
    file: usize,
    text: &'r str,
    comments: &'r [Comment],
    declarations: &'r mut Declarations,
}

impl Reader<'_> {
    fn statements(&mut self, statements: &[Statement], scope: &str) {
        for statement in statements {
            let doc = self.doc(statement.span());
            match statement {
                Statement::ExportDeclaration(export) => {
                    self.declaration(&export.declaration, scope, doc);
                }
                Statement::ExportDefaultDeclaration(export) => match &export.declaration {
                    ExportDefaultDeclarationKind::FunctionDeclaration(function) => {
                        self.function(function, scope, doc);
                    }
                    ExportDefaultDeclarationKind::ClassDeclaration(class) => {
                        self.class(class, scope, doc);
                    }
                    ExportDefaultDeclarationKind::TSInterfaceDeclaration(interface) => {
                        self.interface(interface, scope, doc);
                    }
                    other => {
                        other
                            .as_expression()
                            .into_iter()
                            .for_each(|value| self.value("default", value, scope, &doc));
                    }
                },
                _ if let Some((name, value)) = common_js::exported(statement, self.text) => {
                    self.exported(&name, value, scope, &doc);
                }
                _ => {
                    if let Some(declaration) = statement.as_declaration() {
                        self.declaration(declaration, scope, doc);
                    }
                }
            }
        }
    }

    /// A function, however it is written or wrapped. Other values have no form to show.
    fn value(&mut self, name: &str, value: &Expression, scope: &str, doc: &Doc) {
        let member = match parameters_within(value) {
            Some(parameters) => {
                callable(Kind::Method, &qualify(scope, name), parameters, doc.clone())
            }
            None if doc.summary.is_empty() || value.is_identifier_reference() => return,
            None => Member::new(Kind::Property, &qualify(scope, name), Vec::new(), doc.clone()),
        };
        self.declarations.values.push(member);
    }

    fn exported(&mut self, name: &str, value: &Expression, scope: &str, doc: &Doc) {
        let Expression::ObjectExpression(object) = value else {
            return self.value(name, value, scope, doc);
        };
        for property in &object.properties {
            if let ObjectPropertyKind::ObjectProperty(own) = property
                && let Some(name) = key_name(&own.key)
            {
                self.value(&name, &own.value, scope, &self.doc(own.span));
            }
        }
    }

    fn declaration(&mut self, declaration: &Declaration, scope: &str, doc: Doc) {
        match declaration {
            Declaration::FunctionDeclaration(function) => self.function(function, scope, doc),
            Declaration::ClassDeclaration(class) => self.class(class, scope, doc),
            Declaration::TSInterfaceDeclaration(interface) => self.interface(interface, scope, doc),
            Declaration::VariableDeclaration(variables) => {
                for variable in &variables.declarations {
                    let Some(id) = variable.id.get_binding_identifier() else { continue };
                    let annotation = variable.type_annotation.as_deref();
                    if let Some(value) = variable
                        .init
                        .as_ref()
                        .filter(|value| annotation.is_none() && !value.is_literal())
                    {
                        self.value(id.name.as_str(), value, scope, &doc);
                        continue;
                    }
                    let name = qualify(scope, id.name.as_str());
                    let value = self.property(&name, annotation, scope, doc.clone());
                    self.declarations.values.extend(value);
                }
            }
            Declaration::TSTypeAliasDeclaration(alias) => {
                let name = qualify(scope, alias.id.name.as_str());
                if let TSType::TSTypeLiteral(literal) = &alias.type_annotation {
                    let members = self.signatures(&literal.members, scope);
                    self.shape(name, doc).merge(members);
                } else {
                    let bases = self.types(&alias.type_annotation, scope);
                    self.shape(name, doc).bases.extend(bases);
                }
            }
            Declaration::TSNamespaceDeclaration(namespace) => self.namespace(namespace, scope),
            Declaration::TSExternalModuleDeclaration(module) => {
                if let Some(block) = &module.body {
                    let scope =
                        self.declarations.modules.augmented(self.file, module.id.value.as_str());
                    self.statements(&block.body, &scope);
                }
            }
            Declaration::TSGlobalDeclaration(global) => self.statements(&global.body.body, ""),
            _ => {}
        }
    }

    fn namespace(&mut self, namespace: &TSNamespaceDeclaration, scope: &str) {
        let scope = qualify(scope, namespace.id.name.as_str());
        match &namespace.body {
            TSNamespaceDeclarationBody::TSNamespaceDeclaration(inner) => {
                self.namespace(inner, &scope)
            }
            TSNamespaceDeclarationBody::TSModuleBlock(block) => {
                self.statements(&block.body, &scope)
            }
        }
    }

    fn function(&mut self, function: &Function, scope: &str, doc: Doc) {
        let name = qualify(scope, function.id.as_ref().map_or("default", |id| id.name.as_str()));
        self.declarations.values.push(callable(Kind::Method, &name, &function.params, doc));
    }

    fn interface(&mut self, interface: &TSInterfaceDeclaration, scope: &str, doc: Doc) {
        let members = self.signatures(&interface.body.body, scope);
        let shape = self.shape(qualify(scope, interface.id.name.as_str()), doc);
        shape.merge(members);
        for base in &interface.extends {
            shape.bases.push(reference(scope, base.type_name.to_string()));
        }
    }

    /// A class is an interface for its instances, and a variable that holds the static members.
    fn class(&mut self, class: &Class, scope: &str, doc: Doc) {
        let name = qualify(scope, class.id.as_ref().map_or("default", |id| id.name.as_str()));
        let mut statics =
            vec![Member::new(Kind::Property, "prototype", Vec::new(), Doc::default())];
        let mut members = Vec::new();
        let mut needs_constructor = !class.r#abstract;
        for element in &class.body.body {
            let doc = self.doc(element.span());
            let (member, is_static, access) = match element {
                ClassElement::MethodDefinition(method) => {
                    let kind = match method.kind {
                        MethodDefinitionKind::Constructor => Kind::Construct,
                        MethodDefinitionKind::Method => Kind::Method,
                        MethodDefinitionKind::Get | MethodDefinitionKind::Set => Kind::Property,
                    };
                    needs_constructor &= kind != Kind::Construct;
                    let member = key_name(&method.key)
                        .map(|name| callable(kind, &name, &method.value.params, doc));
                    (member, method.r#static || kind == Kind::Construct, method.accessibility)
                }
                ClassElement::PropertyDefinition(property) => {
                    let annotation = property.type_annotation.as_deref();
                    let member = key_name(&property.key)
                        .and_then(|name| self.property(&name, annotation, scope, doc));
                    (member, property.r#static, property.accessibility)
                }
                ClassElement::AccessorProperty(property) => {
                    let member = key_name(&property.key)
                        .and_then(|name| self.property(&name, None, scope, doc));
                    (member, property.r#static, property.accessibility)
                }
                _ => continue,
            };
            if matches!(access, None | Some(TSAccessibility::Public)) {
                let side = if is_static { &mut statics } else { &mut members };
                side.extend(member);
            }
        }
        let base = class.heritage.as_ref().map(|heritage| heritage.expression.span());
        let base = base.map(|span| reference(scope, span.source_text(self.text).to_owned()));
        if needs_constructor {
            let inherited = base.iter().map(|_| "...args".to_owned()).collect();
            statics.push(Member::new(Kind::Construct, "", inherited, Doc::default()));
        }

        let mut value = Member::new(Kind::Property, &name, Vec::new(), Doc::default());
        value.types.push(self.anonymous(statics));
        self.declarations.values.push(value);
        let shape = self.shape(name, doc);
        shape.merge(members);
        shape.bases.extend(base);
    }

    fn signatures(&mut self, signatures: &[TSSignature], scope: &str) -> Vec<Member> {
        signatures.iter().filter_map(|signature| self.signature(signature, scope)).collect()
    }

    fn signature(&mut self, signature: &TSSignature, scope: &str) -> Option<Member> {
        let doc = self.doc(signature.span());
        match signature {
            TSSignature::TSPropertySignature(property) => {
                let annotation = property.type_annotation.as_deref();
                let member = self.property(&key_name(&property.key)?, annotation, scope, doc)?;
                Some(Member { optional: property.optional, ..member })
            }
            TSSignature::TSMethodSignature(method) => {
                let is_accessor = !matches!(method.kind, TSMethodSignatureKind::Method);
                let kind = if is_accessor { Kind::Property } else { Kind::Method };
                let member = callable(kind, &key_name(&method.key)?, &method.params, doc);
                Some(Member { optional: method.optional, ..member })
            }
            TSSignature::TSCallSignatureDeclaration(call) => {
                Some(callable(Kind::Call, "", &call.params, doc))
            }
            TSSignature::TSConstructSignatureDeclaration(new) => {
                Some(callable(Kind::Construct, "", &new.params, doc))
            }
            TSSignature::TSIndexSignature(_) => None,
        }
    }

    fn property(
        &mut self,
        name: &str,
        annotation: Option<&TSTypeAnnotation>,
        scope: &str,
        doc: Doc,
    ) -> Option<Member> {
        let types = match annotation.map(|it| it.type_annotation.without_parenthesized()) {
            Some(TSType::TSFunctionType(function)) => {
                return Some(callable(Kind::Method, name, &function.params, doc));
            }
            // A unique symbol is a protocol's key, and its text describes some other call.
            Some(TSType::TSTypeOperatorType(it))
                if it.operator == TSTypeOperatorOperator::Unique =>
            {
                return None;
            }
            Some(other) => self.types(other, scope),
            None => Vec::new(),
        };
        Some(Member { types, ..Member::new(Kind::Property, name, Vec::new(), doc) })
    }

    /// The shapes that a value of this type has.
    fn types(&mut self, annotated: &TSType, scope: &str) -> Vec<Reference> {
        let members = match annotated.without_parenthesized() {
            TSType::TSTypeReference(named) => {
                return vec![reference(scope, named.type_name.to_string())];
            }
            TSType::TSIntersectionType(all) => {
                return all.types.iter().flat_map(|part| self.types(part, scope)).collect();
            }
            TSType::TSTypeLiteral(literal) => self.signatures(&literal.members, scope),
            TSType::TSFunctionType(call) => {
                vec![callable(Kind::Call, "", &call.params, Doc::default())]
            }
            TSType::TSConstructorType(new) => {
                vec![callable(Kind::Construct, "", &new.params, Doc::default())]
            }
            _ => return Vec::new(),
        };
        vec![self.anonymous(members)]
    }

    fn anonymous(&mut self, members: Vec<Member>) -> Reference {
        let name = format!("#{}", self.declarations.shapes.len());
        let shape = self.shape(name.clone(), Doc::default());
        shape.anonymous = true;
        shape.merge(members);
        reference("", name)
    }

    fn shape(&mut self, name: String, doc: Doc) -> &mut Shape {
        let shape = self.declarations.shapes.entry(name).or_default();
        if shape.doc.summary.is_empty() {
            shape.doc = doc;
        }
        shape
    }

    /// The nearest JSDoc comment that only other comments part from the node.
    fn doc(&self, node: Span) -> Doc {
        let before = self.comments.partition_point(|comment| comment.span.end <= node.start);
        let mut next = node.start;
        for comment in self.comments[..before].iter().rev() {
            let gap = &self.text[comment.span.end as usize..next as usize];
            if !gap.split_whitespace().all(|word| word == "declare") {
                break;
            }
            let text = comment.span.source_text(self.text);
            if let Some(body) = text.strip_prefix("/**").and_then(|rest| rest.strip_suffix("*/")) {
                return Doc::jsdoc(body);
            }
            next = comment.span.start;
        }
        Doc::default()
    }
}

/// Those of a function, or of the one that is wrapped last, as in `curry(function (f, list) {…})`.
fn parameters_within<'e, 'a>(value: &'e Expression<'a>) -> Option<&'e FormalParameters<'a>> {
    match value.get_inner_expression() {
        Expression::FunctionExpression(function) => Some(&function.params),
        Expression::ArrowFunctionExpression(function) => Some(&function.params),
        Expression::CallExpression(call) => {
            parameters_within(call.arguments.last()?.as_expression()?)
        }
        _ => None,
    }
}

fn reference(scope: &str, name: String) -> Reference {
    Reference { scope: scope.to_owned(), name }
}

/// None for `#private` names, and for computed ones such as `[Symbol.iterator]`.
fn key_name(key: &PropertyKey) -> Option<String> {
    key.static_name().map(String::from)
}

fn callable(kind: Kind, name: &str, parameters: &FormalParameters, doc: Doc) -> Member {
    let named = parameters.items.iter().map(|parameter| parameter_name(&parameter.pattern));
    let rest = parameters.rest.iter().map(|it| format!("...{}", parameter_name(&it.rest.argument)));
    Member::new(kind, name, named.chain(rest).collect(), doc)
}

fn parameter_name(pattern: &BindingPattern) -> String {
    match pattern.get_binding_identifier() {
        Some(id) => id.name.as_str().to_owned(),
        None if matches!(pattern, BindingPattern::ArrayPattern(_)) => "items".to_owned(),
        None => "options".to_owned(),
    }
}
