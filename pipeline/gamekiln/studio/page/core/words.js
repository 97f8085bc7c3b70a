// How values and names are put into words.
import { plain } from "./plain.js";

export const count = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;
export const sentence = (text) => text.charAt(0).toUpperCase() + text.slice(1);
export const label = (name) => sentence(String(name).replaceAll("_", " "));
export const percent = (fraction) => `${Math.round(fraction * 100)}%`;
export const duration = (seconds) =>
  seconds < 1 ? `${Math.max(1, Math.round(seconds * 1000))} ms` : `${seconds.toFixed(1)} s`;

// What the server says, in the page's terms. It gets a capital, unless it starts with a name such as graph.json.
export const message = (text) => plain(text).replace(/^[a-z]+[ ,]/, sentence);

export function shown(value) {
  if (value === null || value === undefined) return "none";
  if (value.constructor === Object) return value.name ?? value.on ?? "added";
  const text = Array.isArray(value) ? value.map(shown).join(", ") || "none" : String(value);
  return text.length > 60 ? `${text.slice(0, 59)}…` : text;
}

// "entities.Slime.components.Health.max_health" is "Slime › Health › max_health".
export function place(path) {
  const steps = typeof path === "string" ? path.split(".") : path;
  return steps
    .filter((step) => step !== "entities" && step !== "components")
    .map((step) => step.replace(/^\+/, ""))
    .join(" › ");
}
