// Keeps what has been tapped in on “Score a finished game”. The server checks and scores it.
import { showUnit, withUnit } from "../../amounts.js";
import { post } from "../../send.js";
import { hideToast, say } from "../../toast.js";
import { _ } from "../../words.js";

const STORED = "score-sheet-1";
const cents = (text = "") => withUnit(text, "¢") || undefined;
const form = document.getElementById("score");
const all = (selector, within = form) => [...within.querySelectorAll(selector)];
const keys = all("[data-card]");
const heroOf = (element) => element.closest("[data-hero]").dataset.hero;

// `cards` maps a card's id to its {seat, zone, hero, issue, signed}, so it lies in one place only.
const blank = () => ({
  format: 2,
  seat: 0,
  tool: "displayed",
  players: all("[name=seat]").map(() => ({ name: "", cash: "", endgame: "", slabs: {} })),
  cards: {},
  endgame: [],
});
let draft = restored();

function restored() {
  try {
    const found = JSON.parse(localStorage.getItem(STORED));
    if (found && !found.format) found.players.forEach(spellDollars);
    const stored = { ...blank(), ...found };
    // The edition may have changed since: a crossover may have another id, or a card no key at all.
    const cards = Object.values(stored.cards).flatMap((card) =>
      keys.filter((key) => key.dataset.title === `${card.hero} ${card.issue}`).map((key) => [key.dataset.card, card]),
    );
    return { ...stored, cards: Object.fromEntries(cards) };
  } catch {
    return blank();
  }
}

// In the first format a bare number was dollars.
function spellDollars(player) {
  for (const field of ["cash", "endgame"]) player[field] = withUnit(player[field], "$");
  for (const hero in player.slabs) player.slabs[hero] = withUnit(player.slabs[hero], "$");
}

function changed() {
  try {
    localStorage.setItem(STORED, JSON.stringify(draft));
  } catch {
    // Storage is switched off; the page still works until it is reloaded.
  }
  show();
}

const nameOf = (seat) => draft.players[seat].name.trim() || _("Player %(number)s", { number: seat + 1 });
const cardsOf = (seat) => Object.values(draft.cards).filter((card) => card.seat === seat);
const usedHeroes = () => Object.values(draft.cards).map((card) => card.hero);
const setOf = (seat, hero) => cardsOf(seat).filter((card) => card.zone === "displayed" && card.hero === hero);

function fill(input, value) {
  if (input.value !== value) input.value = value; // or the caret would jump
}

function show() {
  const player = draft.players[draft.seat];
  form.elements.seat.value = draft.seat;
  form.elements.tool.value = draft.tool;
  form.querySelector("[data-whose]").textContent = nameOf(draft.seat);
  all("[data-name]").forEach((label, seat) => (label.textContent = nameOf(seat)));
  all("[data-endgame]").forEach((select, slot) => fill(select, draft.endgame[slot] ?? ""));
  for (const input of all("[data-field]")) fill(input, player[input.dataset.field]);
  for (const label of all("[data-count]")) {
    const counted = (card) => card.zone === label.dataset.count || card[label.dataset.count];
    label.textContent = cardsOf(draft.seat).filter(counted).length;
  }
  for (const input of all("[data-slab]")) {
    fill(input, player.slabs[heroOf(input)] ?? "");
    input.closest("label").hidden = !setOf(draft.seat, heroOf(input)).length;
  }
  for (const row of all("[data-made-up]")) row.hidden = !usedHeroes().includes(row.dataset.hero);
  for (const box of all(".long-box")) box.hidden = !box.querySelector(".hero-row:not([hidden])");
  all("[data-money]").forEach(showUnit);
  keys.forEach(showKey);
}

function inWords(card) {
  const zone = { displayed: _("displayed"), bagged: _("bagged"), loose: _("loose") }[card.zone];
  return card.signed ? _("%(zone)s signed", { zone }) : zone;
}

function showKey(key) {
  const card = draft.cards[key.dataset.card];
  const here = liesAt(key);
  const state = here ? `${card.zone}${card.signed ? " signed" : ""}` : card ? `taken seat-${card.seat}` : "";
  const words = here ? inWords(card) : card && _("with %(name)s", { name: nameOf(card.seat) });
  key.className = state;
  key.setAttribute("aria-pressed", here);
  key.setAttribute("aria-label", words ? `${key.dataset.title}, ${words}` : key.dataset.title);
}

// A known crossover has a key under each hero, and lies at the one that was tapped.
function liesAt(key) {
  const card = draft.cards[key.dataset.card];
  return card?.seat === draft.seat && card.hero === heroOf(key);
}

function lay(key, zone, signed = false) {
  const issue = Number(key.dataset.issue);
  draft.cards[key.dataset.card] = { seat: draft.seat, zone, hero: heroOf(key), issue, signed };
  changed();
}

function tap(key) {
  const { tool, seat } = draft;
  const comic = key.dataset.title;
  const card = draft.cards[key.dataset.card];
  hideToast();
  if (card && card.seat !== seat) {
    const move = () => (hideToast(), lay(key, tool === "signed" ? card.zone : tool, card.signed));
    const has = _("%(name)s has %(comic)s.", { name: nameOf(card.seat), comic });
    return say(has, [_("Move it to %(name)s", { name: nameOf(seat) }), move]);
  }
  if (card && tool !== "signed" && !liesAt(key)) {
    const move = () => (hideToast(), lay(key, tool, card.signed));
    const same = _("%(comic)s is the crossover that %(name)s has as %(other)s.", {
      comic, name: nameOf(seat), other: `${card.hero} ${card.issue}`,
    });
    return say(same, [_("Move it to %(name)s", { name: heroOf(key) }), move]);
  }
  if (tool === "signed") {
    if (!card) return say(_("First mark %(comic)s as displayed, bagged or loose.", { comic }));
    card.signed = !card.signed;
  } else if (card?.zone === tool) {
    delete draft.cards[key.dataset.card];
  } else {
    return lay(key, tool, card?.signed);
  }
  changed();
}

// A photographed crossover goes under the hero with more cards in the photo: that is its set.
function layPhoto(found) {
  const mayBe = ({ dataset }, id) => dataset.card === id || (draft.tool === "displayed" && dataset.guess === id);
  const shown = keys.filter((key) => found.some((id) => mayBe(key, id)));
  const weight = (key) => shown.filter((other) => heroOf(other) === heroOf(key)).length;
  const likeliest = (id) => shown.filter((key) => mayBe(key, id)).sort((a, b) => weight(b) - weight(a)).slice(0, 1);
  for (const key of found.flatMap(likeliest)) {
    const card = draft.cards[key.dataset.card];
    if (card && card.seat !== draft.seat) tap(key);
    else if (draft.tool !== "signed") card?.zone === draft.tool || lay(key, draft.tool, card?.signed);
    else if (card) card.signed = true;
    else lay(key, "bagged", true);
  }
  changed();
}

function playerSheet({ name, cash, endgame, slabs }, seat) {
  const cards = cardsOf(seat);
  if (!cards.length && !(name + cash + endgame).trim()) return [];
  const pile = (zone) =>
    cards.filter((card) => card.zone === zone).map((card) => `${card.hero} ${card.issue}${card.signed ? " signed" : ""}`);
  const heroes = new Set(cards.filter((card) => card.zone === "displayed").map((card) => card.hero));
  const sets = [...heroes].map((hero) => ({
    hero,
    issues: setOf(seat, hero).map((card) => card.issue),
    signed: setOf(seat, hero).filter((card) => card.signed).map((card) => card.issue),
    slab: cents(slabs[hero]),
  }));
  return { name: nameOf(seat), cash: cents(cash), endgame: cents(endgame), sets, bagged: pile("bagged"), loose: pile("loose") };
}

function addUp() {
  const players = draft.players.flatMap(playerSheet);
  if (!players.length) return say(_("Enter a player's name, cash or comics first."));
  const endgame = all("[data-endgame]").filter(({ value }) => value).map(({ value }) => JSON.parse(value));
  const body = new FormData();
  body.set("sheet", JSON.stringify({ players, endgame }));
  post(location.href, body, form);
}

function addHero() {
  const body = new FormData();
  body.set("name", form.querySelector("[data-new-hero]").value);
  for (const hero of usedHeroes()) body.append("used", hero);
  post("score/hero", body, form);
}

function clear() {
  const before = draft;
  draft = blank();
  changed();
  say(_("The sheet is empty again."), [_("Bring it back"), () => ((draft = before), hideToast(), changed())]);
}

form.addEventListener("input", ({ target }) => {
  const player = draft.players[draft.seat];
  if (target.name === "seat") Object.assign(draft, { seat: Number(target.value), tool: "displayed" });
  else if (target.name === "tool") draft.tool = target.value;
  else if (target.dataset.field) player[target.dataset.field] = target.value;
  else if (target.matches("[data-slab]")) player.slabs[heroOf(target)] = target.value;
  else draft.endgame = all("[data-endgame]").map((select) => select.value);
  changed();
});
form.addEventListener("click", ({ target }) => {
  if (target.matches("[data-card]")) tap(target);
  else if (target.matches("[data-add-up]")) addUp();
  else if (target.matches("[data-add-hero]")) addHero();
  else if (target.matches("[data-clear]")) clear();
});
form.addEventListener("keydown", ({ key, target }) => key === "Enter" && target.matches("[data-new-hero]") && addHero());
form.addEventListener("submit", (event) => event.preventDefault());
form.addEventListener("photo-cards", ({ detail }) => layPhoto(detail.cards));
show();
