// The converted text with its highlights, and the panel that explains one of them.
import { $, element } from "./common.js";
import { say } from "./words.js";

const WORTH_SHOWING = 0.7; // a place left alone is marked only below this confidence
let characters = []; // code points, as the offsets count them
let edits = [];
let selected = null;

const reading = (edit) => edit.chosen ?? edit.replacement;
const slice = (start, end) => characters.slice(start, end).join("");

export const outputText = () => $("output").textContent;

export function showResult(text, newEdits) {
  const newCharacters = Array.from(text);
  const choices = choicesAfterTyping(newCharacters);
  characters = newCharacters;
  edits = newEdits
    .map((edit) => ({ ...edit, chosen: choices.get(keyOf(edit, edit.start)) }))
    .filter((edit) => edit.replacement !== edit.source || edit.confidence < WORTH_SHOWING || edit.chosen !== undefined);
  selected = null;
  drawResult();
}

const keyOf = (edit, start) => JSON.stringify([start, edit.source, edit.replacement]);

// A choice stays with its place while the text before or after it changes.
function choicesAfterTyping(typed) {
  const shorter = Math.min(typed.length, characters.length);
  let head = 0;
  let tail = 0;
  while (head < shorter && typed[head] === characters[head]) head++;
  while (tail < shorter - head && typed.at(-1 - tail) === characters.at(-1 - tail)) tail++;
  const choices = new Map();
  for (const edit of edits.filter((edit) => edit.chosen !== undefined)) {
    if (edit.end <= head) choices.set(keyOf(edit, edit.start), edit.chosen);
    else if (edit.start >= characters.length - tail) {
      choices.set(keyOf(edit, edit.start + typed.length - characters.length), edit.chosen);
    }
  }
  return choices;
}

export function drawResult() {
  const content = new DocumentFragment();
  let done = 0;
  for (const edit of edits) {
    edit.mark = element("mark", { role: "button", tabIndex: edit === (selected ?? edits[0]) ? 0 : -1 });
    edit.mark.onclick = () => select(edit);
    edit.mark.onkeydown = (event) => onKey(event, edit);
    drawMark(edit);
    content.append(slice(done, edit.start), edit.mark);
    done = edit.end;
  }
  content.append(slice(done));
  $("output").replaceChildren(content);
  $("copy").disabled = !characters.length;
  drawCount();
  drawDetail();
}

function drawMark(edit) {
  const text = reading(edit);
  const label = text.trim() || (text === edit.source ? say("left") : say(text ? "spaceAdded" : "spaceRemoved"));
  edit.mark.textContent = text;
  edit.mark.className = edit.rule;
  edit.mark.classList.toggle("left", text === edit.source);
  edit.mark.classList.toggle("selected", edit === selected);
  edit.mark.ariaLabel = `${say(edit.rule)}: ${label}`;
}

function drawCount() {
  const count = edits.filter((edit) => reading(edit) !== edit.source).length;
  $("count").textContent = characters.length ? say("count", count) : "";
}

function select(edit) {
  const previous = selected;
  selected = edit;
  if (previous) drawMark(previous);
  if (edit) {
    $("output").querySelector("[tabindex='0']").tabIndex = -1;
    edit.mark.tabIndex = 0;
    drawMark(edit);
  }
  drawDetail();
  (edit ?? previous)?.mark.focus();
  edit?.mark.scrollIntoView({ block: "nearest" });
}

function onKey(event, edit) {
  const number = edits.indexOf(edit);
  const next = { ArrowRight: number + 1, ArrowDown: number + 1, ArrowLeft: number - 1, ArrowUp: number - 1, Home: 0, End: edits.length - 1 };
  if (event.key in next) select(edits[next[event.key]] ?? edit);
  else if (event.key === "Enter" || event.key === " ") {
    select(edit);
    $("readings").querySelector("[aria-pressed=true]").focus();
  } else return;
  event.preventDefault();
}

function drawDetail() {
  const edit = selected;
  $("detail").hidden = !edit;
  $("hint").hidden = Boolean(edit) || !edits.length;
  if (!edit) return;
  const isLeft = edit.replacement === edit.source;
  $("detail-rule").className = `rule ${edit.rule}`;
  $("detail-rule").textContent = say(edit.rule);
  const sureness = edit.confidence < 1 && edit.rule !== "vocabulary" && say("confidence", Math.round(100 * edit.confidence));
  $("detail-confidence").textContent = [isLeft && say("left"), sureness].filter(Boolean).join(" · ");
  $("detail-summary").textContent = say(`about_${edit.rule}`);
  $("detail-reason").textContent = edit.reason;
  const texts = new Set([edit.replacement, ...edit.alternatives, edit.source]);
  $("readings").replaceChildren(...[...texts].map((text) => readingButton(edit, text, isLeft)));
}

function readingButton(edit, text, isLeft) {
  const kind = text === edit.source ? (isLeft ? "original" : "undo") : text === edit.replacement ? "suggested" : "alternative";
  // A space alone says nothing, so it is shown between its words.
  const isGap = !edit.source.trim();
  const before = isGap ? slice(Math.max(0, edit.start - 6), edit.start).split(/\s/).at(-1) : "";
  const after = isGap ? slice(edit.end, edit.end + 6).split(/\s/)[0] : "";
  const label = [element("b", { lang: "ko" }, before + text + after), " ", element("small", {}, say(kind))];
  const button = element("button", { type: "button", ariaPressed: String(text === reading(edit)) }, ...label);
  button.onclick = () => {
    edit.chosen = text;
    for (const other of $("readings").children) other.ariaPressed = String(other === button);
    drawMark(edit);
    drawCount();
  };
  return button;
}

$("close").onclick = () => select(null);
document.addEventListener("keydown", (event) => event.key === "Escape" && selected && select(null));
