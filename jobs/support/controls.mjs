// Finds the control that a job describes among those that results showed.

/**
 * @typedef {object} Control
 * @property {string} ref
 * @property {string} [role] Absent where the text alone shows a link, a button or the like.
 * @property {string} name
 * @property {string} [value]
 * @property {string} [nearby]
 * @property {string} [href]
 *
 * @typedef {object} Description
 * @property {string} [name] The control's name, or words in it. A whole name is preferred.
 * A control without a name goes by its value, or by the text beside it.
 * @property {string} [role]
 * @property {string} [near] Words in its row or its name.
 * @property {string} [after] The name of a control that it stands behind, if that was shown too.
 * @property {number} [index] Which of several, counted as by `Array.at`. By default the first.
 * @property {string} [text] Instead of all the above: words that a read of the page showed.
 */

const CLICKED_ROLES = new Set(["link", "button", "menuitem"]);

/**
 * @param {Control[]} controls
 * @param {Description} wanted
 * @returns {Control | undefined}
 */
export function pick(controls, wanted) {
  const exact = named(controls, wanted);
  return (exact.length > 0 ? exact : fitting(controls, wanted)).at(wanted.index ?? 0);
}

/**
 * @param {Control[]} controls
 * @param {Description} wanted
 * @returns {Control[]} Those that have the whole name.
 */
export function named(controls, wanted) {
  const { name } = wanted;
  const all = fitting(controls, wanted).filter(
    (control) => name && namesOf(control).includes(name),
  );
  // One that only stands beside the name comes second to one that has it.
  return all.some((control) => control.name) ? all.filter((control) => control.name) : all;
}

/**
 * @param {Control[]} controls
 * @param {Description} wanted
 */
function fitting(controls, { name = "", role, near = "", after }) {
  const start = controls.findIndex((control) => control.name === after) + 1;
  return controls
    .slice(start)
    .filter(
      (control) =>
        namesOf(control).join(" ").includes(name) &&
        (!role || (control.role ? control.role.startsWith(role) : CLICKED_ROLES.has(role))) &&
        `${control.name} ${control.nearby ?? ""}`.includes(near),
    );
}

/** @param {Control} control */
function namesOf({ name, value, nearby }) {
  return name ? [name] : [value, nearby];
}
