import { say } from "./words.js";

export const $ = (id) => document.getElementById(id);

// Strings become text nodes, so a user's text is never read as markup.
export function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

export const listed = (text) => text.split(/[,\n]/).map((item) => item.trim()).filter(Boolean);

export async function post(path, body) {
  const request = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  const response = await fetch(path, request).catch(() => {
    throw new Error(say("offline"));
  });
  const answer = await response.json().catch(() => ({ detail: response.statusText }));
  if (!response.ok) throw new Error(answer.detail);
  return answer;
}

// Runs `work` for the newest request only, and never twice at once.
export function oneAtATime(work) {
  let running = false;
  let again = false;
  return async function run() {
    again = true;
    if (running) return;
    running = true;
    while (again) {
      again = false;
      await work(() => again);
    }
    running = false;
  };
}
