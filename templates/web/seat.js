"use strict";
// Each control is a link that works without this script. It swaps what a tap changes, and adds
// aim for thumbs, arrow keys, Zoom and Copy.
const $ = id => document.getElementById(id);
const THUMB = 12;  // Pixels beyond a target's edge within which it may have been meant.
const DOUBT = 4;  // A second target that is less than this much farther off makes the page ask.
let isBusy = false, byKeyboard = false;
document.documentElement.classList.add("scripted");

function tell(id) {
  for (const note of ["sent", "copied", "selected", "offline", "refused"]) $(note).hidden = note !== id;
  if ($("hint")) $("hint").hidden = true;
  $("live").textContent = $(id).textContent;
}

function centre(target) {
  const box = target.querySelector(".spot").getBoundingClientRect();
  return {x: box.x + box.width / 2, y: box.y + box.height / 2, radius: box.width / 2};
}

function byDistance(x, y) {
  return [...document.querySelectorAll(".target")]
    .map(target => ({target, ...centre(target)}))
    .map(each => ({...each, distance: Math.hypot(each.x - x, each.y - y)}))
    .sort((one, other) => one.distance - other.distance);
}

async function busyWith(work) {
  if (isBusy) return;
  document.body.setAttribute("aria-busy", isBusy = true);
  try {
    await work();
  } catch {
    tell("offline");
  }
  document.body.setAttribute("aria-busy", isBusy = false);
}

function go(link) {
  return busyWith(async () => {
    const answer = await fetch(link, {signal: AbortSignal.timeout?.(20000)});
    if (!answer.ok) throw new Error(answer.status);
    const text = await answer.text();  // Its head has a style that this page's policy may refuse.
    const page = new DOMParser().parseFromString(text.slice(text.indexOf("<body>")), "text/html");
    if (!page.getElementById("pad")) return location.replace(link);  // The turn has passed.
    const parts = ["position", "pad", "list"].map(id => document.adoptNode(page.getElementById(id)));
    await parts[0].querySelector("img")?.decode().catch(() => {});
    const from = document.activeElement.closest(".target");
    const spot = from && centre(from), {scrollLeft = 0, scrollTop = 0} = $("window") ?? {};
    for (const part of parts) $(part.id).replaceWith(part);
    $("window")?.scrollTo(scrollLeft, scrollTop);
    history.replaceState(null, "", $("pad").dataset.here);
    $("live").textContent = $("status").innerText;
    prepare(spot);
  });
}

// The board is one stop for Tab, and the arrow keys move within it.
function rove(target) {
  for (const other of document.querySelectorAll(".target")) other.tabIndex = other === target ? 0 : -1;
}

// On a phone the pad can cover the lowest targets. Scroll them clear, but keep the highest in view.
function reveal() {
  if (getComputedStyle($("pad")).position !== "sticky" || document.body.classList.contains("zoomed")) return;
  const asked = document.querySelectorAll(".asked");
  const boxes = [...asked.length ? asked : document.querySelectorAll(".target")].map(each => each.getBoundingClientRect());
  if (!boxes.length) return;
  const covered = Math.max(...boxes.map(box => box.bottom)) + 12 - (innerHeight - $("pad").offsetHeight);
  const room = Math.min(...boxes.map(box => box.top)) - 8;
  scrollBy(0, Math.min(Math.max(0, covered), room));
}

function prepare(spot) {
  const first = spot ? byDistance(spot.x, spot.y)[0]?.target : document.querySelector(".target");
  rove(first);
  reveal();
  $("zoom")?.setAttribute("aria-pressed", document.body.classList.contains("zoomed"));
  const asked = document.querySelector(".asked") && $("offered").firstElementChild;
  if (byKeyboard) (asked || $("send") || first || $("pad")).focus();
}

// A tap plainly on one target takes it. For one beside a target, or between two, the page asks.
function aim(event) {
  const near = byDistance(event.clientX, event.clientY), [best] = near;
  if (!best) return;
  const isOn = best.target.contains(event.target) || best.distance <= best.radius;
  if (!isOn && best.distance > best.radius + THUMB) {
    return document.querySelector(".veil").animate({fillOpacity: [0.6, 0.24]}, 500);
  }
  const rivals = near.filter(each => each.distance < best.distance + DOUBT);
  if (isOn && rivals.length === 1) return go(best.target.getAttribute("href"));
  go($("pad").dataset.here + rivals.map(each => `&at=${encodeURIComponent(each.target.dataset.place)}`).join(""));
}

function zoom() {
  const spots = [...document.querySelectorAll(".target")];
  $("zoom").setAttribute("aria-pressed", document.body.classList.toggle("zoomed"));
  const frame = $("window").getBoundingClientRect(), all = spots.map(centre);
  const mean = axis => all.reduce((sum, spot) => sum + spot[axis], 0) / all.length;
  if (all.length) $("window").scrollBy(mean("x") - frame.x - frame.width / 2, mean("y") - frame.y - frame.height / 2);
}

const turn = () => $("typed")?.value ?? $("turn").textContent;

async function copy() {
  try {
    await navigator.clipboard.writeText(turn());
    tell("copied");
  } catch {  // There is no clipboard without TLS.
    if ($("typed")) $("typed").select();
    else getSelection().selectAllChildren($("turn"));
    tell(document.execCommand("copy") ? "copied" : "selected");
  }
}

function send() {
  if (!("demo" in $("send").dataset)) return tell("sent");
  busyWith(async () => {
    const answer = await fetch(`../send${$("pad").dataset.here}&turn=${encodeURIComponent(turn())}`, {method: "POST"});
    if (answer.ok) return location.replace("../play");
    $("refused").textContent = await answer.text();
    tell(answer.status === 409 ? "refused" : "offline");
  });
}

document.addEventListener("click", event => {
  if (event.ctrlKey || event.metaKey || event.shiftKey) return;
  byKeyboard = event.detail === 0;
  const link = event.target.closest("[data-tap]");
  const isAimed = !byKeyboard && event.target.closest("#board");
  if (link || isAimed) event.preventDefault();
  if (isAimed) aim(event);
  else if (link) go(link.getAttribute("href"));
  else ({zoom, copy, send})[event.target.closest("#zoom, #copy, #send")?.id]?.();
});

document.addEventListener("input", () => {
  $("send").setAttribute("href", $("pad").dataset.mailto + encodeURIComponent(turn()));
});

const ARROWS = {ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1]};

// The nearest target in that direction, with a step aside counting double.
function neighbour(target, [across, down]) {
  const from = centre(target), ahead = to => (to.x - from.x) * across + (to.y - from.y) * down;
  const cost = to => ahead(to) + 2 * Math.abs((to.x - from.x) * down + (to.y - from.y) * across);
  return byDistance(from.x, from.y).filter(to => ahead(to) > 1).sort((a, b) => cost(a) - cost(b))[0]?.target;
}

document.addEventListener("keydown", event => {
  if (event.altKey || event.ctrlKey || event.metaKey || event.target === $("typed")) return;
  const target = event.target.closest(".target");
  let link = event.key === " " && event.target.closest("[data-tap]");
  if (event.key === "Backspace" || event.key === "Escape") link = $("undo");
  if (link) {
    byKeyboard = true;
    go(link.getAttribute("href"));
  } else if (target && event.key in ARROWS) {
    const next = neighbour(target, ARROWS[event.key]) ?? target;
    rove(next);
    next.focus();
  } else return;
  event.preventDefault();
});

prepare();
