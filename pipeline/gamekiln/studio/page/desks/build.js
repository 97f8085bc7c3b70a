// The task graph, with what ran, why, and for how long.
import { gameView, project } from "../core/api.js";
import { h } from "../core/dom.js";
import { plain } from "../core/plain.js";
import { memory, update } from "../core/state.js";
import { count, duration, message } from "../core/words.js";
import { button, loaded, problemList, section } from "../parts/common.js";

const NODE = { width: 112, height: 44, gapX: 56, gapY: 8 };
const STATUS = {
  made: "ran",
  restored: "from the cache",
  current: "ran elsewhere",
  failed: "failed",
  cancelled: "cancelled",
  earlier: "ran earlier",
};

const ranLast = (task) => task.status !== "earlier";
const total = (tasks) => tasks.reduce((sum, task) => sum + task.seconds, 0);

export function build() {
  const state = memory("build", { stage: null });
  return loaded(gameView("tasks"), (stages) => {
    const chosen = stages.find((stage) => stage.name === state.stage);
    const latest = stages.flatMap((stage) => stage.tasks).filter(ranLast);
    const tasks = chosen?.tasks ?? (latest.length > 0 ? latest : stages.flatMap((stage) => stage.tasks));
    const summary =
      latest.length > 0
        ? `The last build ran ${count(latest.length, "task")} in ${duration(total(latest))}.`
        : "Nothing had to run: everything is up to date.";
    const title = chosen ? `Tasks of ${chosen.name}` : latest.length > 0 ? "What ran last" : "What ran before";
    const back = chosen && button("Show the last build", () => update(state, { stage: null }), { class: "small" });
    return h(
      ".build.scrolls",
      section("Task graph", h("p.aside", summary), graph(stages, state)),
      problemList(project().problems),
      section(
        title,
        back,
        chosen && h("p.aside", `${message(chosen.doc)}.`),
        tasks.length > 0 ? table(tasks) : h("p.nothing", "It has not run yet."),
      ),
    );
  });
}

// Each stage stands one column to the right of the last that it waits for, and no higher than that one.
function layOut(stages) {
  const columns = new Map();
  for (const { name, after } of stages) columns.set(name, Math.max(-1, ...after.map((each) => columns.get(each))) + 1);
  const places = new Map();
  const highest = ({ after }) => (after.length > 0 ? Math.min(...after.map((each) => places.get(each).row)) : 0);
  for (const [column, members] of [...Map.groupBy(stages, ({ name }) => columns.get(name))].sort(([a], [b]) => a - b)) {
    let row = -1;
    for (const stage of members.toSorted((a, b) => highest(a) - highest(b))) {
      row = Math.max(row + 1, highest(stage));
      places.set(stage.name, { row, x: column * (NODE.width + NODE.gapX), y: row * (NODE.height + NODE.gapY) });
    }
  }
  return places;
}

function graph(stages, state) {
  const places = layOut(stages);
  const isHot = (name) => stages.find((stage) => stage.name === name).tasks.some(ranLast);
  const [width, height] = [
    ["x", NODE.width],
    ["y", NODE.height],
  ].map(([axis, size]) => Math.max(...[...places.values()].map((each) => each[axis])) + size);
  const wire = (from, to) => {
    const [start, end] = [places.get(from), places.get(to)];
    const [gutter, out, into] = [end.x - NODE.gapX / 2, start.y + NODE.height / 2, end.y + NODE.height / 2];
    const d = `M${start.x + NODE.width} ${out}H${end.x - NODE.gapX}C${gutter} ${out} ${gutter} ${into} ${end.x} ${into}`;
    return h("path", { d, class: isHot(from) && isHot(to) ? "hot" : "cold" });
  };
  const node = ({ name, doc, tasks }) => {
    const ran = tasks.filter(ranLast);
    const kind = tasks.some((task) => task.status === "failed")
      ? "failed"
      : ran.length > 0
        ? "hot"
        : tasks.length > 0
          ? "cool"
          : "unrun";
    const detail = {
      failed: "failed",
      hot: `${tasks.length > 1 ? `${ran.length}/${tasks.length} · ` : ""}${duration(total(ran))}`,
      cool: "ran earlier",
      unrun: "nothing ran",
    }[kind];
    const { x, y } = places.get(name);
    const style = { left: `${x}px`, top: `${y}px`, width: `${NODE.width}px`, height: `${NODE.height}px` };
    const choose = () => update(state, { stage: state.stage === name ? null : name });
    return button([h("strong", name), h("span", detail)], choose, {
      key: name,
      class: `node ${kind}`,
      title: doc,
      style,
      "aria-pressed": state.stage === name,
    });
  };
  const wires = stages
    .flatMap(({ name, after }) => after.map((from) => wire(from, name)))
    .sort((a, b) => a.props.class.localeCompare(b.props.class));
  return h(
    ".graph",
    h(
      ".nodes",
      { style: { width: `${width}px`, height: `${height}px` } },
      h("svg", { width, height, "aria-hidden": true }, wires),
      stages.map(node),
    ),
  );
}

function table(tasks) {
  const longest = Math.max(...tasks.map((task) => task.seconds), 0.001);
  const row = ({ name, status, seconds, why }) =>
    h(
      "tr",
      { key: name, class: status },
      h("th", { scope: "row" }, h("code", name)),
      h("td", STATUS[status]),
      h(
        "td.why",
        why.slice(0, 4).map((line) => h("p", plain(line))),
        why.length > 4 && h("p.aside", `and ${why.length - 4} more`),
      ),
      h("td.time", duration(seconds)),
      h("td.bar", h("i", { style: { width: `${(seconds / longest) * 100}%` } })),
    );
  return h(
    "table.tasks",
    h("thead", h("tr", h("th", "Task"), h("th", "Result"), h("th", "Why it ran"), h("th.time", "Time"), h("td"))),
    h("tbody", tasks.map(row)),
  );
}
