"use strict";
const $ = id => document.getElementById(id);
const {steps, film, names, words} = JSON.parse($("data").textContent);
const COLOURS = ["#d55e00", "#2a8fd4", "#009e73", "#cc79a7", "#b89b00", "#888"];
const DASHES = ["", "8 3", "2 3", "10 3 2 3", "5 5", "1 5"];
const PACE = 900;  // Milliseconds a turn.
const last = steps.length - 1;
const x = turn => 34 + 356 * turn / Math.max(1, last);
const sheets = film.sheets.map(src => Object.assign(new Image(), {src, onload: () => paint(shown)}));
let shown = 0, cursor, playing, noting;
document.documentElement.classList.add("scripted");

function add(parent, tag, attributes = {}, text = "") {
  const home = tag === "svg" ? $("first").firstChild : parent;
  const node = document.createElementNS(home.namespaceURI, tag);
  for (const [key, value] of Object.entries(attributes)) node.setAttribute(key, value);
  node.textContent = text;
  return parent.appendChild(node);
}

function drawChart(chart) {
  const all = steps.flatMap(step => step.scores);
  const low = Math.min(0, ...all), high = Math.max(1, ...all);
  const y = score => 198 - 188 * (score - low) / (high - low);
  for (const score of [low, Math.round((low + high) / 2), high]) {
    add(chart, "path", {d: `M34 ${y(score)}H390`, stroke: "#8886"});
    add(chart, "text", {x: 29, y: y(score) + 4, "text-anchor": "end"}, score);
  }
  add(chart, "text", {x: 34, y: 215}, words.start);
  add(chart, "text", {x: 390, y: 215, "text-anchor": "end"}, words.end);
  names.forEach((name, seat) => {
    const pen = {fill: "none", stroke: COLOURS[seat % 6], "stroke-width": 2.5, "stroke-dasharray": DASHES[seat % 6]};
    const points = steps.map((step, turn) => `${x(turn)},${y(step.scores[seat])}`).join(" ");
    add(chart, "polyline", {points, ...pen});
    const entry = add($("scores"), "div", {"data-seat": seat + 1});
    add(entry, "span", {id: `score-${seat}`});
    add(add(entry, "svg", {viewBox: "0 0 24 10", "aria-hidden": true}), "path", {d: "M0 5H24", ...pen});
  });
  cursor = add(chart, "path", {stroke: "currentColor"});
}

// A frame lists only the tiles that it changes, so each cell takes the latest one up to this turn.
function paint(turn) {
  const frame = steps[turn].frame, canvas = $("picture"), {tile, columns} = film;
  canvas.hidden = !frame;
  $("as-text").hidden = !frame;
  $("plain").hidden = Boolean(frame);
  if (!frame || !sheets.every(sheet => sheet.complete)) return;
  [canvas.width, canvas.height] = frame.size;
  const pen = canvas.getContext("2d"), done = new Set();
  for (let earlier = turn; earlier >= 0; earlier--) {
    const tiles = steps[earlier].frame?.tiles ?? [];
    for (let at = 0; at < tiles.length; at += 3) {
      const [column, row, number] = tiles.slice(at, at + 3), cell = row * 4096 + column;
      if (done.has(cell)) continue;
      done.add(cell);
      const sheet = sheets[Math.floor(number / columns ** 2)];
      const left = number % columns * tile, top = Math.floor(number / columns) % columns * tile;
      pen.drawImage(sheet, left, top, tile, tile, column * tile, row * tile, tile, tile);
    }
  }
}

function show(turn) {
  shown = Math.max(0, Math.min(last, turn));
  const step = steps[shown];
  $("slider").value = shown;
  $("turn").textContent = words.turn.replace("{turn}", shown);
  $("turn").href = `#turn-${shown}`;
  $("news").textContent = step.news.flat().filter(Boolean).join("\n") || words.opening;
  $("text").textContent = $("plain").textContent = step.board;
  $("facts").textContent = step.facts.join("\n");
  $("ending").hidden = shown < last;
  // A button that is truly disabled loses the focus.
  for (const id of ["first", "back"]) $(id).setAttribute("aria-disabled", shown === 0);
  for (const id of ["next", "last"]) $(id).setAttribute("aria-disabled", shown === last);
  [...$("log").children].forEach((link, number) => link.setAttribute("aria-current", number === shown));
  if (cursor) {
    cursor.setAttribute("d", `M${x(shown)} 6V200`);
    names.forEach((name, seat) => $(`score-${seat}`).textContent = `${name}: ${step.scores[seat]}`);
  }
  paint(shown);
  clearTimeout(noting);  // Safari allows only a few changes of the address in a second.
  noting = setTimeout(() => history.replaceState(null, "", `#turn-${shown}`), 150);
}

function pause() {
  playing = clearInterval(playing);
  $("play").textContent = words.play;
}

function jump(turn) {
  pause();
  show(turn);
}

function play() {
  if (playing) return pause();
  show(shown === last ? 0 : shown + 1);
  $("play").textContent = words.pause;
  playing = setInterval(() => (shown + 1 < last ? show : jump)(shown + 1), PACE);
}

// The link opens at this turn, in its reader's own language.
async function share() {
  const url = `${location.href.replace(/[?#].*/, "")}#turn-${shown}`;
  if (navigator.share) return navigator.share({title: document.title, url}).catch(() => {});
  try {
    await navigator.clipboard.writeText(url);
    $("share").textContent = $("share").dataset.copied;
  } catch {  // There is no clipboard without TLS.
    prompt($("share").textContent, url);
  }
}

const moves = {first: () => 0, back: () => shown - 1, next: () => shown + 1, last: () => last};
const keys = {Home: "first", ArrowLeft: "back", ArrowRight: "next", End: "last"};
const follow = () => jump(Number(/^#turn-(\d+)$/.exec(location.hash)?.[1] ?? 0));
for (const id in moves) $(id).onclick = () => jump(moves[id]());
$("play").onclick = play;
$("share")?.addEventListener("click", share);
$("slider").oninput = event => jump(Number(event.target.value));
$("log").onclick = event => event.target.href && scrollTo(0, 0);
document.onkeydown = event => {
  if (!(event.key in keys) || event.altKey || event.metaKey) return;
  event.preventDefault();
  jump(moves[keys[event.key]]());
};
addEventListener("hashchange", follow);
addEventListener("pageshow", () => show(shown));
if ($("chart")) drawChart($("chart"));
follow();
