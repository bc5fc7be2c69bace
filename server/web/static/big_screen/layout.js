// Fits lines into columns and pages, in the largest type that the field allows.
//
// A section is {head, groups} and starts a column; a group is {head, lines} and is kept whole
// if a column can hold it. Heads and lines are functions that make an element, so that only
// the page on show is built. `room` is the stage's size in rem, or null on a phone.

const SIZES = [3, 2.6, 2.2, 1.9, 1.7, 1.5]; // rem; the last is still read from the back row
const LINE = 1.5; // em, as are the next three
const LOOSEST_LINE = 2;
const GUTTER = 1.2;
const ELBOW_ROOM = 3; // larger type is not worth names cut short

// The only way that text gets into the page, so a name can never become markup.
function element(tag, className, content = []) {
  const made = document.createElement(tag);
  made.className = className;
  if (Array.isArray(content)) made.append(...content.filter(Boolean));
  else made.textContent = content;
  return made;
}

function columnsOf({ head, groups }, height) {
  const capacity = Math.max(height - (head ? 1 : 0), 2);
  const columns = [];
  let free = 0;
  for (const group of groups) {
    const extra = group.head ? 1 : 0;
    const parts = Math.ceil(group.lines.length / (capacity - extra));
    const each = Math.ceil(group.lines.length / parts);
    for (let start = 0; start < group.lines.length; start += each) {
      const lines = group.lines.slice(start, start + each);
      if (lines.length + extra > free) {
        columns.push(head ? [head] : []);
        free = capacity;
      }
      columns.at(-1).push(...(group.head ? [group.head] : []), ...lines);
      free -= lines.length + extra;
    }
  }
  return columns;
}

// Columns fill in order, which would leave a field of 17 as 16 and a lonely 1.
function evenColumnsOf(section, height, count) {
  while (height > 3 && columnsOf(section, height - 1).length <= count) height -= 1;
  return columnsOf(section, height);
}

// The last section's pages come first: in a bracket it is the one that people look for.
function split(sections, height, across) {
  const pages = [];
  let shared = null;
  for (const section of [...sections].reverse()) {
    const columns = columnsOf(section, height);
    if (columns.length > across) {
      const count = Math.ceil(columns.length / across) * across;
      const even = evenColumnsOf(section, height, count);
      for (let i = 0; i < even.length; i += across) pages.push(even.slice(i, i + across));
      shared = null;
    } else if (shared && shared.length + columns.length <= across) {
      shared.unshift(...columns);
    } else if (columns.length) {
      pages.push((shared = columns));
    }
  }
  return pages;
}

// The largest type that needs no more pages than the smallest does.
function fit(sections, width, room) {
  const options = SIZES.map((size) => {
    const needed = width + (size === SIZES.at(-1) ? 0 : ELBOW_ROOM);
    const across = Math.floor((room.width / size + GUTTER) / (needed + GUTTER));
    const height = Math.floor(room.height / size / LINE);
    return { size, across, pages: split(sections, height, Math.max(across, 1)) };
  });
  const smallest = options.at(-1);
  const { size, pages } =
    options.find((o) => o.across > 0 && o.pages.length <= smallest.pages.length) ?? smallest;
  const longest = Math.max(...pages.flat().map((lines) => lines.length));
  return { size, pages, line: Math.min(room.height / size / longest, LOOSEST_LINE) };
}

function stack(sections) {
  const lines = ({ head, groups }) => [head, ...groups.flatMap((g) => [g.head, ...g.lines])];
  const columns = [...sections].reverse().map((section) => lines(section).filter(Boolean));
  return { size: 1, pages: [columns], line: LOOSEST_LINE };
}

// `width` is the least that a column needs, in em.
function paginate(view, sections, width, room) {
  const { size, pages, line } = room ? fit(sections, width, room) : stack(sections);
  const across = Math.max(...pages.map((columns) => columns.length));
  return pages.map((columns) => ({
    view,
    build() {
      const built = columns.map((lines) => element("div", "column", lines.map((make) => make())));
      const page = element("div", `page ${view}`, built);
      page.style.setProperty("--size", `${size}rem`);
      page.style.setProperty("--pitch", `${line}em`);
      page.style.setProperty("--across", Math.max(columns.length, across - 1));
      return page;
    },
  }));
}

// A long name is set smaller before it is cut short. All are measured first, for one reflow.
function shrinkToFit(boxes) {
  const shares = [...boxes].map((box) => [box, box.clientWidth / box.scrollWidth]);
  for (const [box, share] of shares) {
    if (share < 1) box.style.fontSize = `${Math.max(share - 0.02, 0.7)}em`;
  }
}
