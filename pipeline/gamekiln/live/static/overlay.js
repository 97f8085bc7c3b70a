// Shows a broken save's diagnostics over the game. Everything is set as text, never as markup.
"use strict";
window.gamekilnOverlay = (() => {
  function add(parent, tag, text = "", className = "") {
    return parent.appendChild(Object.assign(document.createElement(tag), { textContent: text, className }));
  }

  function hide() {
    document.getElementById("overlay")?.remove();
  }

  function addProblem(list, { code, message, hint, place, line, excerpt }) {
    const item = add(list, "li");
    add(add(item, "p", place, "place"), "span", code);
    add(item, "p", message, "message");
    if (excerpt) {
      const source = add(item, "pre");
      add(source, "span", `${line}  `);
      source.append(excerpt.before);
      add(source, "mark", excerpt.at);
      source.append(excerpt.after);
    }
    if (hint) add(item, "p", hint, "hint");
  }

  function show(problems, playing) {
    hide();
    if (problems.length === 0) return;
    const overlay = Object.assign(add(document.body, "section"), { id: "overlay", role: "alert" });
    const header = add(overlay, "header");
    add(header, "strong", problems.length === 1 ? "1 error" : `${problems.length} errors`);
    add(header, "span", playing ? "The game keeps running. Save a fix to clear this." : "Save a fix to start the game.");
    add(header, "button", "Hide").onclick = () => (hide(), document.getElementById("canvas").focus());
    const list = add(overlay, "ul");
    for (const problem of problems) addProblem(list, problem);
  }

  function showConnected(connected) {
    document.getElementById("offline")?.remove();
    if (!connected) add(document.body, "div", "Waiting for doit watch").id = "offline";
  }

  return { show, showConnected };
})();
