// A whole document: sent to this computer's server, and offered back as a download.
import { $, listed, oneAtATime, post } from "./common.js";
import { say } from "./words.js";

const LARGEST = 20_000_000;

function base64(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result.split(",")[1] ?? "");
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(file);
  });
}

function report(text, isError = false) {
  $("document-status").textContent = text;
  $("document-status").classList.toggle("error", isError);
}

// Returns the function that converts the chosen file again, with the present `options()`.
export function watchUploads(options, onDirection) {
  let file = null;
  const convert = oneAtATime(async (isStale) => {
    if (!file) return;
    const { name, size } = file;
    const chosen = listed($("columns").value);
    $("download").hidden = true;
    $("columns-row").hidden = !/\.(csv|tsv|jsonl|ndjson)$/i.test(name);
    $("encoding-row").hidden = /\.(docx|hwpx)$/i.test(name);
    if (size > LARGEST) return report(say("tooLarge"), true);
    if (!$("columns-row").hidden && !chosen.length) return report(say("needsColumns"));
    report(say("working"));
    try {
      const parts = $("columns-row").hidden ? {} : { columns: chosen, fields: chosen };
      const request = { name, content: await base64(file), encoding: $("encoding").value, ...parts, ...options() };
      const answer = await post("api/document", request);
      if (isStale()) return;
      onDirection(answer.to);
      offer(name.replace(/(\.[^.]*)?$/, `.${answer.to}$1`), answer);
    } catch (error) {
      report(error.message.includes("--encoding") ? say("needsEncoding") : error.message, true);
    }
  });
  $("choose").onclick = () => $("file").click();
  $("file").onchange = () => {
    file = $("file").files[0] ?? file;
    $("file").value = ""; // so that the same file can be chosen again once it has changed
    convert();
  };
  $("columns").oninput = $("encoding").onchange = convert;
  return convert;
}

function offer(name, answer) {
  const bytes = Uint8Array.from(atob(answer.content), (character) => character.charCodeAt(0));
  URL.revokeObjectURL($("download").href);
  const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  Object.assign($("download"), { href, download: name, textContent: say("download", name), hidden: false });
  report(say("done", say(answer.to)));
}
