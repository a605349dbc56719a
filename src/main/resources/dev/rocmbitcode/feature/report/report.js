'use strict';

// Only this many rows are shown at first: laying out thousands on each keystroke would make typing lag.
const FIRST_ROWS = 200;

const search = document.getElementById('search');
const count = document.getElementById('count');
const showAll = document.getElementById('all');
const tables = [...document.querySelectorAll('table.exports')].map(element => ({
  element,
  entries: [...element.tBodies[0].rows].map(row => ({
    row,
    text: `${row.cells[0].textContent} ${row.cells[0].title}`.toLowerCase(),
  })),
}));
let limit = FIRST_ROWS;

function filter() {
  const words = search.value.toLowerCase().split(/\s+/);
  let total = 0;
  let found = 0;
  let shown = 0;
  for (const { entries } of tables) {
    let matches = 0;
    for (const { row, text } of entries) {
      row.hidden = !words.every(word => text.includes(word)) || ++matches > limit;
    }
    total += entries.length;
    found += matches;
    shown += Math.min(matches, limit);
  }
  const number = value => value.toLocaleString('en');
  count.value = (found < total ? `${number(found)} of ` : '')
    + `${number(total)} ${total === 1 ? 'export' : 'exports'}`
    + (shown < found ? `, ${number(shown)} shown` : '');
  showAll.hidden = shown === found;
}

// The number in a column. A cell that spans several columns has none, and sorts below every number.
function numberAt(row, column) {
  let end = 0;
  const cell = [...row.cells].find(each => (end += each.colSpan) > column);
  return cell.colSpan > 1 ? -1 : Number(cell.textContent.replaceAll(',', ''));
}

function sort({ element, entries }, button) {
  const column = Number(button.value);
  const heading = button.parentElement;
  const before = heading.getAttribute('aria-sort');
  const descending = before ? before === 'ascending' : column > 0;
  element.querySelector('[aria-sort]')?.removeAttribute('aria-sort');
  heading.setAttribute('aria-sort', descending ? 'descending' : 'ascending');
  entries.forEach(entry => { entry.key = column > 0 ? numberAt(entry.row, column) : entry.text; });
  entries.sort((a, b) => ((a.key > b.key) - (a.key < b.key)) * (descending ? -1 : 1));
  element.tBodies[0].append(...entries.map(entry => entry.row));
  filter();
}

function showAssembly(button) {
  const dialog = document.getElementById('assembly');
  dialog.querySelector('h3').textContent = `${button.closest('tr').cells[0].firstChild.textContent.trim()}, ${button.value}`;
  dialog.querySelector('pre').textContent = button.nextElementSibling.content.textContent;
  dialog.showModal();
}

for (const table of tables) {
  table.element.addEventListener('click', ({ target }) => target.matches('.assembly') && showAssembly(target));
  for (const button of table.element.tHead.querySelectorAll('button')) {
    button.addEventListener('click', () => sort(table, button));
  }
}
search.addEventListener('input', () => {
  limit = FIRST_ROWS;
  filter();
});
showAll.addEventListener('click', () => {
  limit = Infinity;
  filter();
});
document.getElementById('controls').hidden = false;
filter();
