// node too_new.js VERSION FILE...: what each file uses and that iOS Safari lacks, by MDN's data, as JSON.
// ESLint's compat and baseline plugins pass `list.at(-1)` and `form.requestSubmit()`, for want of
// types. Here a name is too new if it is so wherever the platform has it.
const { readFileSync } = require("node:fs");
const { api, css, html, javascript, svg } = require("@mdn/browser-compat-data");
const acorn = require("acorn");
const cssTree = require("css-tree");

const [oldest, ...files] = process.argv.slice(2);
const version = (text) => (text ? parseFloat(text.replace("≤", "")) : Infinity);
const covers = (span, prefix) =>
  span.prefix === prefix && !span.flags && !span.alternative_name && !span.partial_implementation &&
  version(span.version_added) <= oldest && version(span.version_removed) > oldest;
const works = (feature, prefix) => [feature.__compat.support.safari_ios].flat().some((span) => covers(span, prefix));

let found;
function need(name, features, prefix) {
  const known = features.filter((each) => each?.__compat);
  if (known.length && !known.some((each) => works(each, prefix))) found.add(name);
}

const branches = (node) => Object.entries(node).filter(([name]) => name !== "__compat");
const below = (node, name) => branches(node).flatMap(([key, child]) => (key === name ? [child] : below(child, name)));

const TYPES = { ...api, ...javascript.builtins };
// A newer type can be reached only through a newer name, which is caught by itself.
const OLD_TYPES = Object.values(TYPES).filter((type) => type.__compat && [type.__compat.support.safari_ios].flat().some((span) => version(span.version_added) <= oldest));
const members = (name) => OLD_TYPES.flatMap((type) => (Object.hasOwn(type, name) ? [type[name]] : []));
const nodesOf = (node) =>
  node && typeof node === "object" ? [...(node.type ? [node] : []), ...Object.values(node).flatMap(nodesOf)] : [];

function member(name, owner) {
  const yieldsOneByOne = /^(keys|values|entries|matchAll)$/.test(owner?.callee?.property?.name) && owner.callee.object.name !== "Object";
  const type = yieldsOneByOne ? TYPES.Iterator : TYPES[owner?.name?.replace(/^./, (first) => first.toUpperCase())];
  const exact = TYPES[owner?.name]?.[`${name}_static`] ?? type?.[name];
  need(`.${name}`, exact ? [exact] : members(name));
}

function script(text) {
  // Safari 15 has ECMAScript 2021 but for lookbehind, and of later syntax, await outside a function.
  const nodes = nodesOf(acorn.parse(text, { ecmaVersion: 2021, sourceType: "module", allowAwaitOutsideFunction: true }));
  const names = (parts) => new Set(nodesOf(parts).map((node) => node.name));
  const declared = names(nodes.map((node) => [node.id, node.params, node.param, node.local]));
  const ownFields = names(nodes.filter((node) => node.type === "ObjectExpression").map((node) => node.properties.map((each) => each.key)));
  const called = new Set(nodes.map((node) => node.callee));
  const notVariables = new Set(nodes.filter((node) => !node.computed).map((node) => node.property ?? node.key));
  for (const node of nodes) {
    const { type, name, property, object, callee } = node;
    if (type === "Identifier" && !notVariables.has(node) && !declared.has(name)) need(name, [TYPES[name], api.Window[name]]);
    if (type === "MemberExpression" && !node.computed && object.property?.name !== "dataset") {
      if (called.has(node) || !ownFields.has(property.name)) member(property.name, object);
    }
    if (type === "ObjectPattern") for (const { key } of node.properties) if (key && !ownFields.has(key.name)) member(key.name);
    if (type === "CallExpression") {
      const method = callee.property?.name ?? callee.name;
      const [first] = node.arguments;
      if (method === "addEventListener") need(`on${first.value}`, members(`${first.value}_event`));
      for (const { key } of node.arguments.flatMap((each) => each.properties ?? [])) {
        need(`${method}({${key?.name}})`, members(method).map((each) => each[`options_${key?.name}_parameter`]));
      }
    }
    if (/\(\?<[=!]/.test(node.regex?.pattern)) need("lookbehind", [javascript.regular_expressions.lookbehind_assertion]);
    const string = node.value?.cooked ?? node.value;
    if (typeof string === "string") for (const [, pseudo] of string.matchAll(/:([a-z-]+)/g)) need(`:${pseudo}`, [css.selectors[pseudo]]);
  }
}

// MDN lists these units by family.
const UNITS = { dv: "viewport_percentage_units_dynamic", sv: "viewport_percentage_units_small", lv: "viewport_percentage_units_large", cq: "container_query_length_units" };

function styles(text) {
  const onParseError = (error) => found.add(error.message);
  cssTree.walk(cssTree.parse(text, { parseCustomProperty: true, onParseError }), function (node) {
    const { type, name, unit } = node;
    const [, prefix, property] = (type === "Declaration" ? node : this.declaration)?.property.match(/^(-webkit-)?(.*)/) ?? [];
    if (type === "Declaration") {
      const twin = this.block?.children.some((each) => each.property === `-webkit-${property}`);
      need(node.property, [css.properties[property]], twin ? "-webkit-" : prefix);
    }
    if (type === "Identifier" && property) need(`${property}: ${name}`, [css.properties[property]?.[name], css.types.global_keywords[name]]);
    if (type === "Function") need(`${name}()`, below(css.types, name));
    if (type === "Dimension") need(unit, [css.types.length[UNITS[unit.slice(0, 2)] ?? unit]]);
    if (type.startsWith("Pseudo")) need(`:${name}`, [css.selectors[name]]);
    if (type === "NestingSelector" || (type === "Atrule" && this.rule)) need("nesting", [css.selectors.nesting]);
    if (type === "Atrule") need(`@${name}`, [css["at-rules"][name]]);
    if (type === "Feature") need(`@media (${name})`, [css["at-rules"].media[name]]);
    if (type === "FeatureRange") need("@media (a < b)", [css["at-rules"].media.range_syntax]);
  });
}

function markup(template) {
  const text = template.replace(/\{([{%#]).*?[}%#]\}/gs, (code) => ` ${code.match(/(?<=^\{\{ ")[\w-]+(?=" if)/) ?? ""} `);
  for (const [, sheet] of text.matchAll(/<style[^>]*>(.*?)<\/style>/gs)) styles(sheet);
  for (const [, tag, attributes] of text.matchAll(/<([a-z]\w*)([^>]*)>/gi)) {
    const element = html.elements[tag] ?? svg.elements[tag];
    need(`<${tag}>`, [element]);
    for (const [, name, value] of attributes.matchAll(/([\w-]+)(?:="([^"]*)")?/g)) {
      const attribute = element?.[name] ?? (tag in html.elements ? html : svg).global_attributes[name];
      need(`<${tag} ${name}>`, [attribute]);
      need(`<${tag} ${name}=${value}>`, [attribute?.[value], element?.[`${name}_${value}`]]);
    }
  }
}

const READERS = { js: script, css: styles, html: markup, svg: markup };
const report = files.map((file) => {
  found = new Set();
  try {
    READERS[file.split(".").pop()](readFileSync(file, "utf8"));
  } catch (error) {
    found.add(error.message);
  }
  return [...found];
});
console.log(JSON.stringify(report));
