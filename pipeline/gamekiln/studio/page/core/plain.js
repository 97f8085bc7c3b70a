// The build's messages are written for a terminal and a text editor. This says them in the page's terms.

// Where the page has its own way to do what a message asks.
const OWN_WAYS = [
  [/since GAMEKILN_LLM_BASE_URL names no model server/, "since no language model is set up"],
  [/give the frame size: "sprite".*?`sprites import`/, "give the frame size at the Artist desk, with Cut into frames"],
  [/if its frames touch, give their size as the grid/, "if its frames touch, cut it by their size at the Artist desk"],
  [/under `doit watch`(, or `gamekiln run --record`)?/, "at the Arcade"],
  [/`doit watch` keeps/, "the Arcade keeps"],
  [/watch (one|it) with `doit play --replay [^`]*`/, "watch $1 at the QA desk"],
  [/`doit playtest --runs \d+`/, "a playtest with more runs"],
  [/run `?doit playtest`?/, "run the playtester"],
  [/run `?doit tune`?/, "run the tuner"],
  [/run doit share/, "share it"],
  [/run `doit brief`/, "make the game from its prompt"],
  [/(, or|; or) share it (with no proof|as it is): doit share[^;]*/, ""],
  [/Go by its scores: doit playtest/, "Go by the playtester's scores."],
  [/ To tune it anyway: doit tune --again/, ""],
  [/ask for it without --entity/, "deselect it, and ask again"],
  [/(start|starts) from `gamekiln new --example`/, "$1 from an example at the Projects desk"],
  [/`gamekiln new --list` shows/, "the Projects desk has"],
  [/an example: gamekiln new DIR --example NAME/, "an example at the Projects desk"],
  [/run doit( web)? to write it again/, "change anything, and it is built again"],
  [/, or take the project over with `gamekiln eject[^`]*`/, ""],
  [/, or write the file again with `gamekiln sprites import`/, ", or drop its picture at the Artist desk"],
  [/run `gamekiln doctor`/, "the manual's page on the toolchain says what to check"],
  [/(^|; )see \S*build\/check\/.*/, ""],
  [/^use "kill": whoever/, "use “kill”, so that whoever"],
  [/`doit forget` asked for it/, "it was asked"],
  [/^--(\w+) changed/, "its $1 setting changed"],
  [/(answer|to) --version/, "$1 a request for its version"],
  [/restart `doit watch`/, "start the studio again"],
  [/(?<!`)doit watch/, "the studio"],
];
// A clause that still needs a terminal is left out. What stands in single quotes, or in a path, is the user's own.
const USERS_OWN = /(?<!\w)'[^']*'|\S*\/\S*/g;
const TERMINAL = /(?<![\w-])--[a-z]{2}|\bdoit\b|\bgamekiln [a-z]|`(git|butler|pip) |\bpip install/;

// These hints are about a generator, which only a text editor can change.
const PYTHON = /FILES = \[|Sprite\(/;
const TEXT = String.raw`"(?:[^"\\]|\\.)*"`;
const JSON_PIECE = new RegExp(String.raw`${TEXT}: |[{[]${TEXT}|\{(?:\.\.\.)?\}`);
const MEMBER = new RegExp(String.raw`"([^"]*)": (\{(?:\.\.\.)?\}|\[\.\.\.\]|\{)?`, "g");

// `add "Hitbox": {"damage": 2}` becomes `add Hitbox with damage = 2`.
function withoutJson(text) {
  if (!JSON_PIECE.test(text) || PYTHON.test(text)) return text;
  return text
    .replace(MEMBER, (_, name, value) => (value === "{" ? `${name} with ` : value ? name : `${name} = `))
    .replace(/\{(?:\.\.\.)?\}/g, "a group of settings")
    .replace(/= \[\]/g, "= nothing")
    .replace(/, \.\.\.\}/g, "")
    .replace(/(?<![\w\]])\[([^[\]]*)\]/g, "$1")
    .replace(/[{}]/g, "")
    .replace(/"([^"]*)"/g, "“$1”");
}

export function plain(text) {
  const reworded = OWN_WAYS.reduce((so, [pattern, words]) => so.replace(pattern, words), text);
  const clauses = reworded.split("; ").filter((clause) => !TERMINAL.test(clause.replace(USERS_OWN, "")));
  return withoutJson(clauses.join("; ").replace(/^or /, ""));
}

// The game's own page shows diagnostics too, and asks its frame for the words.
export const lendWords = (frame) => (frame.reword = inPlainWords);

// A diagnostic's message and hint. Only a text editor can have made a file unreadable, or can mend it.
export function inPlainWords({ code, message, hint }) {
  if (code === "E_JSON")
    return {
      message: "a typing mistake makes this file unreadable",
      hint: "mend it at this line in your text editor, and the page follows",
    };
  return { message: plain(message) || "something went wrong", hint: plain(hint ?? "") };
}
