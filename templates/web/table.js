"use strict";
// What every page with a key does: it notices when the game changes, and hands mails over.
const $ = id => document.getElementById(id);
const word = name => document.querySelector(`[data-say=${name}]`)?.textContent ?? "";
const panel = () => $("pad") ?? $("state");
const SOON = 2500, LATER = 20000;  // Milliseconds between two looks, after a Send and otherwise.
const WEBMAIL = {
  Gmail: "https://mail.google.com/mail/?view=cm&to={to}&su={subject}&body={body}",
  Outlook: "https://outlook.live.com/mail/0/deeplink/compose?to={to}&subject={subject}&body={body}",
  Yahoo: "https://compose.mail.yahoo.com/?to={to}&subject={subject}&body={body}",
};
let eagerUntil = 0, watching, letter, asking;
let onChange = () => location.replace(panel().dataset.here), onEarlySend;
document.documentElement.classList.add("scripted");

function tell(text) {
  $("live").textContent = text;
  if (!$("alert")) return;
  $("alert").textContent = text;
  $("alert").hidden = !text;
  $("status").scrollTop = 0;
}

async function load(link) {
  const answer = await fetch(link, {signal: AbortSignal.timeout?.(20000)});
  if (!answer.ok) throw new Error(answer.statusText, {cause: answer.status});
  return answer.text();
}

async function watch() {
  clearTimeout(watching);
  watching = setTimeout(watch, Date.now() < eagerUntil ? SOON : LATER);
  if (document.hidden) return;
  const {here, stamp} = panel().dataset;
  const now = await load(location.pathname.replace(/html$/, "stamp") + here).catch(() => stamp);
  if (now === panel().dataset.stamp || now === stamp) return;
  clearTimeout(asking);
  $("ways")?.close();
  onChange();
}

function hand(link) {
  const {pathname, searchParams} = new URL(link.href);
  letter = {to: decodeURIComponent(pathname), ...Object.fromEntries(searchParams)};
  eagerUntil = Date.now() + 600000;
  tell(word("sent"));
  const again = Object.assign(document.createElement("button"), {id: "other", textContent: word("ways")});
  $("other")?.remove();
  $("offered")?.prepend(again);
  // A mail program that opens takes the focus from the page.
  asking = setTimeout(() => document.hasFocus() && showWays(), 2000);
  watch();
}

function showWays() {
  clearTimeout(asking);
  $("letter").value = letter.body;
  $("copied").hidden = true;
  if (!$("ways").open) $("ways").showModal();
}

async function copy() {
  $("letter").select();
  try {
    await navigator.clipboard.writeText(letter.body);
    $("copied").hidden = false;
  } catch {  // There is no clipboard without TLS.
    $("copied").hidden = !document.execCommand("copy");
  }
}

async function deliver(link) {
  const turn = encodeURIComponent(new URL(link.href).searchParams.get("body"));
  try {
    const answer = await fetch(`../send${panel().dataset.here}&turn=${turn}`, {method: "POST"});
    if (answer.ok) return location.replace("../play");
    tell(await answer.text());
  } catch {
    tell(word("offline"));
  }
}

document.addEventListener("click", event => {
  const link = event.target.closest("[data-mail]"), site = event.target.dataset?.webmail;
  if (link && (link.matches(":is([aria-busy=true], .asking) #send") || (link.id === "say" && !$("line").value.trim()))) {
    event.preventDefault();  // It would send an earlier turn than the one that was tapped, or nothing.
    if (link.id === "say") $("line").focus();
    else onEarlySend();
  } else if (link && "demo" in link.dataset) {
    event.preventDefault();
    deliver(link);
  } else if (link) hand(link);
  else if (site) open(WEBMAIL[site].replace(/\{(\w+)\}/g, (_, key) => encodeURIComponent(letter[key])), "_blank", "noopener");
  else ({copy, other: showWays, close: () => $("ways").close()})[event.target.id]?.();
});

document.addEventListener("input", ({target}) => {
  const link = {typed: $("send"), line: $("say")}[target.id];
  link?.setAttribute("href", (link.dataset.mailto ?? $("pad").dataset.mailto) + encodeURIComponent(target.value));
});

addEventListener("blur", () => clearTimeout(asking));
for (const moment of ["pageshow", "focus", "online"]) addEventListener(moment, watch);
document.addEventListener("visibilitychange", watch);
