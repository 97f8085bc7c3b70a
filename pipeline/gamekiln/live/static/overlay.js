// Shows a broken save's diagnostics over the game, and failed checks in the toolbar. Everything is set as text, never as markup.
"use strict";
window.gamekilnOverlay = (() => {
  function add(parent, tag, text = "", className = "") {
    return parent.appendChild(Object.assign(document.createElement(tag), { textContent: text, className }));
  }

  function hide() {
    document.getElementById("overlay")?.remove();
  }

  function addProblem(list, problem) {
    const { code, message, hint, place, line, excerpt } = { ...problem, ...gamekilnToolbar.reworded(problem) };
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

  const PASSED = "M14.5 4.2 13.1 2.8 6 9.9 2.9 6.8 1.5 8.2 6 12.7z";
  const FAILED = "M8 1 .5 14.5h15zM7.2 6h1.6v4.4H7.2zm0 5.4h1.6V13H7.2z";
  let checks = null;
  let checksButton = null;
  let checksPanel = null;

  function showChecks(news) {
    checks = news;
    checksButton ??= gamekilnToolbar.button({ label: "Checks", icon: PASSED, press: toggleChecks });
    const hasFailed = checks.problems.length > 0;
    const summary = checksSummary();
    Object.assign(checksButton, { id: "checks", hidden: !checks.total, title: summary, ariaLabel: summary });
    checksButton.className = hasFailed ? "bad" : "good";
    checksButton.querySelector("path").setAttribute("d", hasFailed ? FAILED : PASSED);
    checksButton.querySelector("span").textContent = summary;
    if (checksPanel && !hasFailed) gamekilnToolbar.close();
    else if (checksPanel) fillChecks();
  }

  function checksSummary() {
    const { total, failed, problems } = checks;
    if (problems.length === 0) return total === 1 ? "1 check passes" : `${total} checks pass`;
    if (failed.length === 0) return "The checks did not run";
    return failed.length === 1 ? `The check ${failed[0]} fails` : `${failed.length} of ${total} checks fail`;
  }

  function toggleChecks() {
    if (checksPanel) return gamekilnToolbar.close();
    const content = Object.assign(document.createElement("div"), { id: "failures" });
    gamekilnToolbar.close();
    checksPanel = content;
    fillChecks();
    gamekilnToolbar.open(content, () => (checksPanel = null));
  }

  function fillChecks() {
    checksPanel.replaceChildren();
    add(checksPanel, "h2", checksSummary());
    const list = add(checksPanel, "ul");
    for (const problem of checks.problems) addProblem(list, problem);
  }

  function showConnected(connected) {
    document.getElementById("offline")?.remove();
    const waiting = gamekilnToolbar.reworded({ message: "Waiting for doit watch" }).message;
    if (!connected) add(document.body, "div", waiting).id = "offline";
  }

  return { show, showChecks, showConnected };
})();
