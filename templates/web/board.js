"use strict";
// The board under the thumb. Each control is a link that works without this script.
//
// A tap is marked at once and joins a queue. It is judged by the page that the taps before it have
// led to, so a slow line loses none. It counts only within a place, and never for a neighbour.
const all = selector => [...document.querySelectorAll(selector)];
const DRAG = 8;  // Pixels that a finger moves before a tap becomes a drag.
const ARROWS = {ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1]};
const queue = [];
let isBusy = false, byKeyboard = false, lifted = "", unasked, grip, cursor;

// Points and boxes are in fractions of the picture.
function boxOf(text) {
  const [x, y, width, height, isHex] = text.split(" ").map(Number);
  return {x, y, width, height, isHex};
}

function holds(text, point) {
  const box = boxOf(text);
  const across = Math.abs(point.x - box.x) / box.width, down = Math.abs(point.y - box.y) / box.height;
  return down <= 0.5 && across <= 0.5 - (box.isHex ? down / 2 : 0);
}

function pointOf({clientX, clientY}) {
  const {x, y, width, height} = $("board").getBoundingClientRect();
  return {x: (clientX - x) / width, y: (clientY - y) / height};
}

function draw(tag, attributes, parent = $("marks")) {
  const node = document.createElementNS(parent.namespaceURI, tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  return parent.appendChild(node);
}

function mark({x, y, width = 0.05}, colour, kind = "pending") {
  const size = $("targets").viewBox.baseVal;
  return draw("circle", {class: kind, cx: x * size.width, cy: y * size.height, r: width * size.width * 0.4, fill: colour || "#ffe600"});
}

// A copy of the lifted piece, cut from the picture. A whole stack would be too much, so it is a disc.
function ghost(point) {
  const from = boxOf(piece(lifted).dataset.box), {width, height} = $("targets").viewBox.baseVal;
  const across = from.width * width, down = from.height * height;
  if (down > 1.5 * across) return mark({...point, width: from.width});
  const corner = ({x, y}) => [x * width - across / 2, y * height - down / 2], [x, y] = corner(point);
  const copy = draw("svg", {class: "pending", x, y, width: across, height: down, viewBox: `${corner(from)},${across},${down}`});
  draw("image", {href: $("board").querySelector("img").src, width, height}, copy);
  return copy;
}

const piece = name => all(".piece").find(each => each.dataset.place === name);
const isZoomed = () => document.body.classList.contains("zoomed");
const isOpen = each => ["", lifted].includes(each.dataset.needs);

// What lies at a point: a place for the lifted piece comes before any other.
function at(point, selector) {
  const found = all(selector).filter(each => isOpen(each) && holds(each.dataset.box, point));
  return found.find(each => each.dataset.needs) ?? found[0];
}

function lift(name) {
  lifted = name;
  for (const each of all(".target")) {
    each.classList.toggle("away", !isOpen(each));
    each.classList.toggle("lifted", each.matches(".piece") && each.dataset.place === name);
  }
}

function unask() {
  if (unasked) $("offered").replaceWith(unasked);
  unasked = null;
  for (const each of all(".asked")) each.classList.remove("asked");
  document.body.classList.remove("asking");
}

function ask(target) {
  const row = Object.assign(document.createElement("div"), {id: "offered", className: "asks"});
  for (const {dataset} of target.querySelectorAll(".choice")) {
    const button = Object.assign(document.createElement("a"), {className: "button step"});
    button.setAttribute("href", dataset.link);
    Object.assign(button.dataset, {tap: "", order: dataset.order, colour: dataset.colour, box: target.dataset.box});
    if (dataset.colour) {
      const dot = draw("svg", {viewBox: "0 0 2 2"}, $("marks"));
      draw("circle", {cx: 1, cy: 1, r: 1, fill: dataset.colour}, dot);
      button.append(dot);
    }
    button.append(Object.assign(document.createElement("code"), {textContent: dataset.label}));
    row.append(button);
  }
  (unasked = $("offered")).replaceWith(row);
  target.classList.add("asked");
  document.body.classList.add("asking");
  tell(word("which"));
  if (byKeyboard) row.firstChild.focus({preventScroll: true});
}

// This and the next two return the link to follow, if any.
function choose(control) {
  const {place, box, colour} = control.dataset;
  if (control.matches(".target.piece")) return lift(place === lifted ? "" : place);
  if (control.querySelector(".choice")) return ask(control);
  if (box && lifted && control.dataset.needs) ghost(boxOf(box));
  else if (box) mark(boxOf(box), colour, control.matches(".piece") ? "pending faint" : "pending");
  return control.getAttribute("href");
}

const isLast = point => Boolean($("targets").dataset.last) && holds($("targets").dataset.last, point);

function refuse(point, why) {
  tell(why);
  const cross = mark(point, "#d22", "refused");
  setTimeout(() => cross.remove(), 700);
}

const reason = (point, kind = ".barred") => at(point, kind)?.dataset.why ?? word(lifted ? "unreached" : "nothing");

function tap(point) {
  // A move that has just been made is not taken back for a place that a lifted piece cannot reach.
  const control = at(point, ".target") ?? (lifted ? null : at(point, ".change"));
  if (control) return choose(control);
  if (!lifted && isLast(point)) return $("undo").getAttribute("href");
  refuse(point, reason(point));
}

const seize = piece => piece && piece.dataset.place !== lifted && choose(piece);

// A drag counts only for the piece that lay where it began, which may be that of the last step.
function drop({point, from, isShort}) {
  const held = at(from, ".piece");
  if (!held && isShort && (isLast(point) || !isLast(from))) return tap(from);
  lift(held?.dataset.place ?? "");
  if (held && holds(held.dataset.box, point)) return;
  if (!held && !isLast(from)) return refuse(from, reason(from));
  const further = "moved" in $("targets").dataset ? at(point, ".target:not(.piece)") : null;
  const control = held ? at(point, '.target:not([data-needs=""])') : further ?? at(point, ".change");
  if (control) return choose(control);
  refuse(point, reason(point, held ? '.barred:not([data-needs=""])' : ".barred"));
  lift("");
}

function judge(gesture) {
  const wasAsking = Boolean(unasked);
  const control = gesture.selector && document.querySelector(gesture.selector);
  gesture.mark?.remove();
  unask();
  tell(gesture.says ?? "");
  if (gesture.isGrip) return seize(at(gesture.point, ".piece"));
  if (gesture.point) return gesture.from ? drop(gesture) : tap(gesture.point);
  if (control?.id === "undo" && (lifted || wasAsking)) return lift("");
  return control ? choose(control) : gesture.link;
}

// The page's text, or nothing if the server refuses it for good.
async function fetched(link) {
  for (let pause = 500; ; pause = Math.min(2 * pause, 8000)) {
    try {
      return await load(link);
    } catch (error) {
      if (error.cause <= 500) return "";
    }
    tell(word("offline"));
    await new Promise(wake => setTimeout(wake, pause));
  }
}

// Show what has changed in the game, and leave a half-made choice as it is.
async function refresh() {
  const held = lifted, asked = document.querySelector(".asked")?.dataset.box, typed = $("typed")?.value;
  await follow($("pad").dataset.here);
  if (piece(held)) lift(held);
  if (asked) tap(boxOf(asked));
  if (typed && $("typed")) Object.assign($("typed"), {value: typed}).dispatchEvent(new Event("input", {bubbles: true}));
}

async function follow(link) {
  const text = await fetched(link);
  // Its head has a style that this page's policy may refuse.
  const page = new DOMParser().parseFromString(text.slice(text.indexOf("<body>")), "text/html");
  if (!page.getElementById("pad")) {  // The turn has passed, or the answer is an error.
    location.replace(link);
    return new Promise(() => {});
  }
  const parts = [...page.querySelectorAll("[data-part]")].map(part => document.adoptNode(part));
  await parts.find(part => part.id === "board")?.querySelector("img").decode().catch(() => {});
  unask();
  for (const part of parts) $(part.id)?.replaceWith(part);
  history.replaceState(null, "", $("pad").dataset.here);
  $("live").textContent = $("status").innerText;
  for (const gesture of queue) if (gesture.point) gesture.mark = mark(gesture.point, "", "pending faint");
  prepare();
}

async function work() {
  if (isBusy) return;
  document.body.setAttribute("aria-busy", isBusy = true);
  while (queue.length) {
    const gesture = queue.shift();
    const link = gesture.isRefresh ? await refresh() : judge(gesture);
    if (link) await follow(link);
  }
  document.body.setAttribute("aria-busy", isBusy = false);
}

function enqueue(gesture) {
  if (isBusy && gesture.point) gesture.mark = mark(gesture.point, "", "pending faint");
  queue.push(gesture);
  work();
}

// A button is found again by what it is, since the page may have changed before its turn comes. If
// it has gone by then, it takes the place of the taps that were on their way.
function enqueueButton(control) {
  const {order, place} = control.dataset;
  if (place) return enqueue({point: cursor = boxOf(control.dataset.box)});
  if (control.id) return enqueue({selector: `#${control.id}`});
  if (control.matches(".switch")) return enqueue({selector: ".switch"});
  enqueue({selector: order && `[data-tap][data-order="${CSS.escape(order)}"]`, link: control.getAttribute("href")});
}

const distance = (one, other) => Math.hypot(one.x - other.x, one.y - other.y);
const stops = () => all(".target:not(.away), .change").map(node => ({node, ...boxOf(node.dataset.box)}));

// The board is one stop for Tab, and the arrow keys move within it.
function rove(stop, takesFocus) {
  for (const each of all(".target, .change")) each.tabIndex = each === stop?.node ? 0 : -1;
  if (!takesFocus) return;
  (cursor = stop).node.focus({preventScroll: true});
  stop.node.scrollIntoView({block: "nearest", inline: "nearest"});
}

function prepare() {
  lifted = $("targets")?.dataset.lift ?? "";
  $("board")?.classList.toggle("draggable", all(".piece").length > 0 || Boolean($("targets")?.dataset.last));
  $("zoom")?.setAttribute("aria-pressed", isZoomed());
  const open = stops().filter(stop => stop.node.matches(".target"));
  const [stop] = (open.length ? open : stops()).sort((a, b) => cursor ? distance(a, cursor) - distance(b, cursor) : 0);
  rove(stop, byKeyboard && open.length > 0);
  if (byKeyboard && !open.length) ($("send") ?? $("pad")).focus({preventScroll: true});
}

// Zoom opens on the last step, or else where the marked places or the stones lie closest together.
function zoom() {
  $("zoom").setAttribute("aria-pressed", document.body.classList.toggle("zoomed"));
  const marked = all(".target:has(.edge), .target.piece");
  const spots = (marked.length ? marked : all(".barred")).map(each => boxOf(each.dataset.box));
  const crowd = spot => spots.filter(other => distance(spot, other) < 0.18).length;
  const {last} = $("targets").dataset;
  const {x, y} = last ? boxOf(last) : [...spots].sort((a, b) => crowd(b) - crowd(a))[0] ?? {x: 0.5, y: 0.5};
  const frame = $("window"), board = $("board");
  frame.scrollTo(x * board.offsetWidth - frame.clientWidth / 2, y * board.offsetHeight - frame.clientHeight / 2);
}

// The frame takes the pointer's events, since the board within it is replaced under the finger.
$("window").addEventListener("pointerdown", event => {
  if (!event.isPrimary || event.button || !event.target.closest("#board")) return;
  byKeyboard = false;
  grip = {x: event.clientX, y: event.clientY, point: pointOf(event)};
  $("window").setPointerCapture(event.pointerId);
});

$("window").addEventListener("pointermove", event => {
  if (!grip || !event.isPrimary) return;
  if (!grip.isDragged && distance(grip, {x: event.clientX, y: event.clientY}) > DRAG) {
    grip.isDragged = true;
    const isPiece = isBusy || at(grip.point, ".piece") || isLast(grip.point) || at(grip.point, ".barred");
    grip.hasPiece = $("board").matches(".draggable") && isPiece && !(isZoomed() && !at(grip.point, ".piece"));
    if (grip.hasPiece) enqueue({point: grip.point, isGrip: true});
  }
  grip.ghost?.remove();
  grip.ghost = grip.hasPiece && (lifted && !isBusy ? ghost(pointOf(event)) : mark(pointOf(event)));
});

// Otherwise a quick drag counts as a fling, and the browser swallows the next tap to stop that.
$("window").addEventListener("touchmove", event => grip?.hasPiece && event.preventDefault(), {passive: false});

for (const kind of ["pointerup", "pointercancel"]) $("window").addEventListener(kind, event => {
  if (!grip || !event.isPrimary) return;
  const {point, isDragged, hasPiece, ghost: copy} = grip;
  grip = copy?.remove?.();
  if (kind === "pointercancel") return;
  // A finger that slips a little has still tapped. On a dense board, a drag to a neighbour is as short.
  const isShort = distance(point, pointOf(event)) < 0.05;
  if (hasPiece) enqueue({point: pointOf(event), from: point, isShort});
  else if (!isDragged || isShort) enqueue({point});
});

document.addEventListener("click", event => {
  if (event.ctrlKey || event.metaKey || event.shiftKey) return;
  const control = event.target.closest("[data-tap]");
  if (event.target.id === "zoom") return zoom();
  if (!control) return;
  event.preventDefault();
  byKeyboard = event.detail === 0 && !event.pointerType;
  if (byKeyboard || !control.closest("#board")) enqueueButton(control);
});

// The nearest place in that direction, with a step aside counting double.
function neighbour(from, [across, down]) {
  const ahead = to => (to.x - from.x) * across + (to.y - from.y) * down;
  const cost = to => ahead(to) + 2 * Math.abs((to.x - from.x) * down + (to.y - from.y) * across);
  return stops().filter(to => ahead(to) > 0.002).sort((a, b) => cost(a) - cost(b))[0];
}

document.addEventListener("keydown", event => {
  if (event.altKey || event.ctrlKey || event.metaKey || event.target.closest("input, dialog")) return;
  const place = event.target.closest("#board [data-tap]");
  let control = event.key === " " && event.target.closest("[data-tap]");
  if (event.key === "Backspace" || event.key === "Escape") control = $("undo");
  if (control) {
    byKeyboard = true;
    enqueueButton(control);
  } else if (place && event.key in ARROWS) {
    const next = neighbour(boxOf(place.dataset.box), ARROWS[event.key]);
    if (next) rove(next, true);
  } else return;
  event.preventDefault();
});

onChange = () => enqueue({isRefresh: true});
onEarlySend = () => unasked || enqueue({says: word("early")});
prepare();
