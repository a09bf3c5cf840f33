import { $, element, listed, oneAtATime, post } from "./common.js";
import { drawResult, outputText, showResult } from "./result.js";
import { watchUploads } from "./upload.js";
import { language, say, switchLanguage } from "./words.js";

const RULES = ["initial_sound", "saisiot", "endings", "spelling", "spacing", "vocabulary", "punctuation"];
const LONGEST = 200_000;
const EXAMPLES = {
  sk: "로동자들은 바다가에서 곽밥을 먹으며 쉴수 있게 되였다.\n한 동무가 《래일은 로씨야로 려행을 갈가?》 하고 물었다.",
  nk: "노동자들은 바닷가에서 도시락을 먹으며 쉴 수 있게 되었다.\n한 친구가 “내일은 러시아로 여행을 갈까?” 하고 물었다.",
};
let to = "sk";
let detected = null;

const other = (norm) => (norm === "sk" ? "nk" : "sk");
const options = () => ({
  to: $("auto").checked ? "auto" : to,
  rules: RULES.filter((rule) => $(rule).checked),
  keep: listed($("keep").value),
  keep_names: $("keep-names").checked,
  neural: $("neural").checked,
});

const convertText = oneAtATime(async (isStale) => {
  const text = $("input").value.toWellFormed();
  try {
    if (Array.from(text).length > LONGEST) throw new Error(say("tooLong"));
    const answer = await post("api/convert", { text, ...options() });
    if (isStale()) return;
    if (text.trim()) to = answer.to;
    detected = text.trim() ? answer.detected : null;
    $("error").textContent = "";
    showResult(text, answer.edits);
  } catch (error) {
    // An old result beside new text would pass for its conversion.
    showResult("", []);
    $("error").textContent = error.message;
  }
  drawDirection();
});
const convertDocument = watchUploads(options, (direction) => {
  if (!$("input").value.trim()) to = direction;
  drawDirection();
});

function convertAll() {
  convertText();
  convertDocument();
}

function drawDirection() {
  $("from").textContent = say(other(to));
  $("to").textContent = say(to);
  $("detected").textContent = detected ? say(`detected_${detected}`) : "";
  $("example").hidden = Boolean($("input").value);
}

function drawWords() {
  document.documentElement.lang = language;
  for (const node of document.querySelectorAll("[data-say]")) node.textContent = say(node.dataset.say);
  Object.assign($("language"), { textContent: say("otherLanguage"), lang: language === "ko" ? "en" : "ko" });
  $("input").placeholder = $("input").ariaLabel = say("input");
  $("output").ariaLabel = say("output");
  $("keep").placeholder = say("keepHint");
  drawDirection();
  drawResult();
}

for (const rule of RULES) {
  const name = element("span", { className: `rule ${rule}` });
  name.dataset.say = rule;
  $("rules").append(element("label", {}, element("input", { type: "checkbox", id: rule, checked: true }), name));
}
$("input").oninput = convertText;
for (const id of ["auto", "rules", "keep", "keep-names", "neural"]) $(id).oninput = convertAll;
$("example").onclick = () => {
  $("input").value = EXAMPLES[to];
  $("input").focus();
  convertText();
};
$("reverse").onclick = () => {
  to = other(to);
  $("auto").checked = false;
  drawDirection();
  convertAll();
};
$("copy").onclick = async () => {
  await navigator.clipboard.writeText(outputText());
  $("copy").textContent = say("copied");
  setTimeout(() => ($("copy").textContent = say("copy")), 1500);
};
$("language").onclick = () => {
  switchLanguage();
  drawWords();
  convertDocument();
};
drawWords();
