"use strict";
(() => {
  // extension/page/read/motion.ts
  var BRIEF_MS = 5e3;
  var MAX_ANIMATIONS = 2e3;
  var moved = /* @__PURE__ */ new Map();
  function settleMotion(root) {
    for (const animation of root.getAnimations()) {
      if (moved.size >= MAX_ANIMATIONS) return;
      const from = animation.currentTime;
      const end = animation.effect?.getComputedTiming().endTime;
      if (typeof from !== "number" || typeof end !== "number") continue;
      if (animation.playState !== "running" || moved.has(animation)) continue;
      const to = animation.playbackRate > 0 ? end - 0.01 : 0.01;
      if (!(Math.abs((to - from) / animation.playbackRate) <= BRIEF_MS)) continue;
      if (moved.size === 0) queueMicrotask(restore);
      moved.set(animation, { from, to });
      animation.currentTime = to;
    }
  }
  function restore() {
    for (const [animation, { from, to }] of moved) {
      const now = animation.currentTime;
      if (typeof now === "number" && Math.abs(now - to) < 1) animation.currentTime = from;
    }
    moved.clear();
  }

  // extension/page/read/pass.ts
  var forgetters = [];
  function perPass(make) {
    let held = null;
    forgetters.push(() => {
      held = null;
    });
    return () => (held ??= { value: make() }).value;
  }
  function forgetPass() {
    for (const forget of forgetters) forget();
  }
  function memoized(answer2) {
    const answers = perPass(() => /* @__PURE__ */ new Map());
    return (node) => {
      const known3 = answers();
      if (!known3.has(node)) known3.set(node, answer2(node));
      return known3.get(node);
    };
  }

  // extension/shared/fault.ts
  var PageFault = class extends Error {
    constructor(fault, acted = "no") {
      super(fault.type);
      this.fault = fault;
      this.acted = acted;
    }
    fault;
    acted;
  };

  // extension/page/read/dom.ts
  function parentOf(node) {
    return isForm(node) ? Reflect.get(Node.prototype, "parentNode", node) : node.parentNode;
  }
  function firstChildOf(node) {
    return isForm(node) ? Reflect.get(Node.prototype, "firstChild", node) : node.firstChild;
  }
  function lastChildOf(node) {
    return isForm(node) ? Reflect.get(Node.prototype, "lastChild", node) : node.lastChild;
  }
  function nextOf(node) {
    return isForm(node) ? Reflect.get(Node.prototype, "nextSibling", node) : node.nextSibling;
  }
  function previousOf(node) {
    return isForm(node) ? Reflect.get(Node.prototype, "previousSibling", node) : node.previousSibling;
  }
  function tagOf(element) {
    return isForm(element) ? "form" : element.localName;
  }
  function isElement(node) {
    return isForm(node) || node.nodeType === ELEMENT_NODE;
  }
  function isText(node) {
    const type2 = node.nodeType;
    return type2 === TEXT_NODE || type2 === CDATA_SECTION_NODE;
  }
  function attributeOf(element, name) {
    return isForm(element) ? Element.prototype.getAttribute.call(element, name) : element.getAttribute(name);
  }
  function matches(element, selector) {
    return Element.prototype.matches.call(element, selector);
  }
  function queryAll(root, selector) {
    return isForm(root) ? Element.prototype.querySelectorAll.call(root, selector) : root.querySelectorAll(selector);
  }
  function boxOf(element) {
    return Element.prototype.getBoundingClientRect.call(element);
  }
  function isRendered(element) {
    return Element.prototype.checkVisibility.call(element);
  }
  function metaOf(selector) {
    return document.head?.querySelector(`meta${selector}`) ?? null;
  }
  function measure(element, name) {
    return Reflect.get(Element.prototype, name, element);
  }
  function isForm(node) {
    return node instanceof Form;
  }
  var Form = HTMLFormElement;
  var { ELEMENT_NODE, TEXT_NODE, CDATA_SECTION_NODE } = Node;

  // extension/page/read/revision.ts
  function revision() {
    if (!watch?.holds()) watch = new Watch();
    watch.prolong(0);
    return watch.name;
  }
  async function changed(since, waitMs) {
    const current = watch;
    if (current?.name !== since || !current.holds()) return true;
    current.prolong(waitMs);
    if (waitMs <= 0) return false;
    await current.wait(waitMs);
    return !current.holds();
  }
  function watchRoot(root) {
    rootsMet().add(root);
    watch?.observe(root);
  }
  function watchField(field) {
    watch?.fields.set(field, stateOf(field));
  }
  function watchUpgrade(element) {
    if (watch && !matches(element, ":defined")) watch.undefinedElements.add(element);
  }
  var IDLE_MS = 3e4;
  var EVENTS = "input change reset toggle beforetoggle slotchange load error scroll focusin focusout pointerover transitionrun transitionend animationstart animationend readystatechange fullscreenchange visibilitychange".split(" ");
  var MUTATIONS = { subtree: true, childList: true, attributes: true, characterData: true };
  var rootsMet = perPass(() => /* @__PURE__ */ new Set());
  var watch = null;
  var Watch = class {
    /** Random, so that no other document's revision is ever taken for this one. */
    name = crypto.getRandomValues(new Uint32Array(2)).join("-");
    fields = /* @__PURE__ */ new Map();
    undefinedElements = /* @__PURE__ */ new Set();
    /** Each watched tree, with the size of its style sheets. */
    roots = /* @__PURE__ */ new Map();
    surroundings = surroundings();
    ended = new AbortController();
    observer = new MutationObserver(() => {
      this.end();
    });
    idle;
    idleAt = 0;
    constructor() {
      this.listen(window, ["resize", "hashchange", "pagehide"]);
      this.observe(document);
      for (const root of rootsMet()) this.observe(root);
    }
    observe(root) {
      if (this.roots.has(root)) return;
      this.roots.set(root, sheetsOf(root));
      this.observer.observe(root, MUTATIONS);
      this.listen(root, EVENTS);
    }
    /** Also looks for the changes that announce themselves in no way. */
    holds() {
      const same = !this.ended.signal.aborted && this.observer.takeRecords().length === 0 && this.surroundings === surroundings() && [...this.fields].every(([field, state]) => stateOf(field) === state) && [...this.roots].every(([root, sheets]) => sheetsOf(root) === sheets) && [...this.undefinedElements].every((element) => !matches(element, ":defined"));
      if (!same) this.end();
      return same;
    }
    prolong(waitMs) {
      const now = performance.now();
      this.idleAt = Math.max(this.idleAt, now + waitMs + IDLE_MS);
      clearTimeout(this.idle);
      this.idle = setTimeout(() => {
        this.end();
      }, this.idleAt - now);
    }
    /** Resolves when the watch ends or the time is up. A background tab's timer may fire late. */
    wait(ms) {
      return new Promise((resolve2) => {
        const done = () => {
          clearTimeout(timer);
          this.ended.signal.removeEventListener("abort", done);
          resolve2();
        };
        const timer = setTimeout(done, ms);
        this.ended.signal.addEventListener("abort", done);
      });
    }
    end() {
      if (watch === this) watch = null;
      clearTimeout(this.idle);
      this.observer.disconnect();
      this.ended.abort();
    }
    listen(target, types) {
      const options = { capture: true, passive: true, signal: this.ended.signal };
      const end = () => {
        this.end();
      };
      for (const type2 of types) target.addEventListener(type2, end, options);
    }
  };
  function stateOf(field) {
    if (field instanceof HTMLSelectElement) {
      return Array.from(field.selectedOptions, (option) => option.index).join();
    }
    if (field instanceof HTMLTextAreaElement) return field.value;
    return [field.checked, field.indeterminate, field.value].join();
  }
  function surroundings() {
    const dark = matchMedia("(prefers-color-scheme: dark)").matches;
    const page2 = document.scrollingElement;
    return [
      location.href,
      innerWidth,
      innerHeight,
      dark,
      page2?.scrollWidth,
      page2?.scrollHeight
    ].join();
  }
  function sheetsOf(root) {
    return [...root.styleSheets, ...root.adoptedStyleSheets].map((sheet2) => {
      if (sheet2.disabled) return "off";
      if (sheet2.href && !sheet2.href.startsWith(`${location.origin}/`)) return "foreign";
      try {
        return sheet2.cssRules.length;
      } catch {
        return "foreign";
      }
    }).join();
  }

  // extension/page/read/tree.ts
  function shadowRootOf(element, tag = tagOf(element)) {
    const custom = tag.includes("-");
    if (!custom && !HOSTS.has(tag)) return null;
    const known3 = roots();
    let root = known3.get(element);
    if (root === void 0) {
      root = element instanceof HTMLElement ? chrome.dom.openOrClosedShadowRoot(element) : null;
      known3.set(element, root);
      if (root) {
        watchRoot(root);
        settleMotion(root);
      } else if (custom) {
        watchUpgrade(element);
      }
    }
    return root;
  }
  function* flatChildren(node) {
    for (let child = flatFirst(node); child; child = flatNext(child, node)) yield child;
  }
  function flatParent(node) {
    const parent = parentOf(node);
    if (!parent) return null;
    if (!isElement(parent)) return parent instanceof ShadowRoot ? parent.host : null;
    const root = shadowRootOf(parent);
    if (!root) return parent;
    const { seats, searched } = slotting();
    if (!seats.has(node) && !searched.has(root)) {
      searched.add(root);
      for (const slot of root.querySelectorAll("slot")) assignedTo(slot);
    }
    return seats.get(node)?.slot ?? parent;
  }
  function flatFirst(node, tag = isElement(node) ? tagOf(node) : "") {
    if (tag === "") return firstChildOf(node);
    if (tag === "slot") return assignedTo(node)[0] ?? firstChildOf(node);
    return firstChildOf(shadowRootOf(node, tag) ?? node);
  }
  function flatLast(element) {
    return assignedTo(element).at(-1) ?? lastChildOf(shadowRootOf(element) ?? element);
  }
  function flatNext(node, parent) {
    const seat = seatOf(node, parent);
    return seat ? seat.row[seat.index + 1] ?? null : nextOf(node);
  }
  function flatPrevious(node, parent) {
    const seat = seatOf(node, parent);
    return seat ? seat.row[seat.index - 1] ?? null : previousOf(node);
  }
  function* flatDescendants(root) {
    const path = [];
    let parent = root;
    let node = flatFirst(root);
    for (; ; ) {
      if (node) {
        yield node;
        path.push(parent);
        parent = node;
        node = flatFirst(node);
      } else {
        const above2 = path.pop();
        if (!above2) return;
        node = flatNext(parent, above2);
        parent = above2;
      }
    }
  }
  var HOSTS = new Set(
    "article aside blockquote body div footer h1 h2 h3 h4 h5 h6 header main nav p section span".split(
      " "
    )
  );
  var roots = perPass(() => /* @__PURE__ */ new Map());
  var slotting = perPass(() => ({
    rows: /* @__PURE__ */ new Map(),
    seats: /* @__PURE__ */ new Map(),
    searched: /* @__PURE__ */ new Set()
  }));
  function assignedTo(slot) {
    if (!(slot instanceof HTMLSlotElement)) return [];
    const { rows: rows2, seats } = slotting();
    const known3 = rows2.get(slot);
    if (known3) return known3;
    const row = slot.assignedNodes();
    rows2.set(slot, row);
    row.forEach((node, index) => seats.set(node, { slot, row, index }));
    return row;
  }
  function seatOf(node, parent) {
    const { seats } = slotting();
    const seat = seats.size > 0 ? seats.get(node) : void 0;
    return seat?.slot === parent ? seat : void 0;
  }

  // extension/page/read/rules.ts
  var REDACTED = "\uFDD0";
  function setRules(selectors) {
    rules = ["*"];
    const probe = document.createDocumentFragment();
    for (const selector of selectors) {
      try {
        probe.querySelector(selector);
      } catch {
        const message = `this browser cannot parse the @selector rule ${JSON.stringify(selector)}`;
        throw new PageFault({ type: "internal", message });
      }
    }
    rules = selectors;
  }
  function matchesRule(element) {
    for (const rule of rules) if (matches(element, rule)) return true;
    return false;
  }
  function isRedacted(element) {
    if (rules.length === 0) return false;
    const known3 = verdicts();
    const path = [];
    let verdict;
    for (let at = element; at && verdict === void 0; at = flatParent(at)) {
      path.push(at);
      verdict = known3.get(at) ?? (matchesRule(at) || void 0);
    }
    for (const at of path) known3.set(at, verdict ?? false);
    return verdict ?? false;
  }
  function unmarked(text) {
    return text.includes(REDACTED) ? text.replaceAll(REDACTED, "") : text;
  }
  var rules = [];
  var verdicts = perPass(() => /* @__PURE__ */ new Map());

  // extension/page/read/secret.ts
  function isSecretField(element) {
    if (known.has(element)) return true;
    if (!takesValue(element)) return false;
    if (!looksSecret(element) && !replacesSecret(element)) return false;
    remember(element);
    return true;
  }
  function notePasswords() {
    let left = MAX_INPUTS;
    for (const field of inputs) {
      if (left-- === 0) return;
      if (field.type === "password" && !known.has(field)) remember(field);
    }
  }
  var inputs = document.getElementsByTagName("input");
  var MAX_INPUTS = 5e3;
  var MAX_REMEMBERED = 1e3;
  var MAX_CLUE = 200;
  var VALUELESS = new Set("button checkbox color file image radio range reset submit".split(" "));
  var SECRET_AUTOCOMPLETE = /\b(?:(?:current|new)-password|one-time-code|cc-(?:number|csc|exp(?:-month|-year)?))\b/i;
  var SECRET_WORDS = new RegExp(
    [
      "pass ?(?:word|wd|code|phrase)|\\b(?:pwd?|pswd?)\\b|^(?:user |new |old |confirm )?pass\\b ?\\d?$",
      "passwort|kennwort|mot de passe|contrase[n\xF1]a|\\bsenha\\b|wachtwoord|l\xF6senord|has\u0142o|\u043F\u0430\u0440\u043E\u043B\u044C",
      "\u5BC6\u7801|\u5BC6\u78BC|\u30D1\u30B9\u30EF\u30FC\u30C9|\u6697\u8A3C\u756A\u53F7|\uBE44\uBC00\uBC88\uD638|\u9A8C\u8BC1\u7801",
      "\\bm?pin\\b(?! ?code)|\\b(?:t?otp|2 ?fa|mfa)\\b|one ?time ?(?:code|key)|two factor",
      "(?:verification|security|authentication|authenticator|auth|recovery|backup|sms|login) ?code",
      "\\d digit code|(?:seed|recovery) phrase|\\bmnemonic\\b|\\bsecret\\b|security answer",
      "(?:private|api|access) ?key|(?:access|api|auth) ?token",
      "\\b(?:cvv|cvc|csc|cvn|ccv)\\b|card ?(?:number|num\\b|no\\b|code|verification|expir)",
      "\\bcc ?(?:number|num|no|exp)\\b|(?:credit|debit) ?card(?: \\d)?$|kartennummer|num\xE9ro de carte"
    ].join("|")
  );
  var ABOUT_SECRETS = /^(?:search|filter)\b|\b(?:hint|length|name)$/;
  var known = /* @__PURE__ */ new WeakSet();
  var names = /* @__PURE__ */ new Set();
  var places = /* @__PURE__ */ new WeakMap();
  var labels = perPass(() => /* @__PURE__ */ new Map());
  var TEXT_FIELDS = 'input:not([type="checkbox"], [type="hidden"], [type="submit"], [type="button"])';
  function takesValue(element) {
    if (element instanceof HTMLInputElement) return !VALUELESS.has(element.type);
    if (element instanceof HTMLTextAreaElement || element instanceof HTMLSelectElement) return true;
    const editable = attributeOf(element, "contenteditable");
    return editable !== null && editable !== "false";
  }
  function looksSecret(field) {
    if (field instanceof HTMLInputElement && ["password", "hidden"].includes(field.type)) return true;
    if (SECRET_AUTOCOMPLETE.test(attributeOf(field, "autocomplete") ?? "")) return true;
    const masking = getComputedStyle(field).getPropertyValue("-webkit-text-security");
    if (masking !== "" && masking !== "none") return true;
    if (cluesOf(field).some(namesSecret)) return true;
    return field instanceof HTMLInputElement && (hasRevealButton(field) || isCodeBox(field));
  }
  function namesSecret(clue) {
    if (!clue) return false;
    const words2 = clue.trimStart().slice(0, MAX_CLUE).replace(new RegExp("(\\p{Ll})(\\p{Lu})|(\\p{L})(\\d)", "gu"), "$1$3 $2$4").replace(/[^\p{L}\d]+/gu, " ").trim().toLowerCase();
    return SECRET_WORDS.test(words2) && !ABOUT_SECRETS.test(words2);
  }
  function cluesOf(field) {
    const clues = [
      "name",
      "id",
      "aria-label",
      "placeholder",
      "title"
    ].map((name) => attributeOf(field, name));
    const root = field.getRootNode();
    for (const id of attributeOf(field, "aria-labelledby")?.split(/\s+/, 8) ?? []) {
      clues.push(field.isConnected ? root.getElementById(id)?.textContent : null);
    }
    const around = field.closest("label");
    for (const label of [...around ? [around] : [], ...labelsIn(root).get(field.id) ?? []])
      clues.push(ownWords(label));
    const before = field.previousElementSibling;
    if (before instanceof HTMLLabelElement && !before.control) clues.push(before.textContent);
    if (root instanceof ShadowRoot) {
      for (const name of ["type", "name", "label"]) clues.push(attributeOf(root.host, name));
    }
    return clues;
  }
  function labelsIn(root) {
    let byId = labels().get(root);
    if (byId) return byId;
    labels().set(root, byId = /* @__PURE__ */ new Map());
    for (const label of root.querySelectorAll('label[for]:not([for=""])')) {
      const others = byId.get(label.htmlFor) ?? [];
      if (others.length < 8) byId.set(label.htmlFor, [...others, label]);
    }
    return byId;
  }
  function ownWords(label) {
    return Array.from(
      label.childNodes,
      (child) => child instanceof HTMLSelectElement || child instanceof HTMLTextAreaElement ? "" : child.textContent
    ).join(" ");
  }
  function hasRevealButton(field) {
    if (field.type !== "text") return false;
    for (const box of nearestBoxes(field)) {
      if (!(box instanceof Element) || tagOf(box) === "body" || box.childElementCount > 8) break;
      if (fieldsIn(box).length > 1) break;
      for (const control of queryAll(box, 'button, label, [role="button"], [role="switch"]')) {
        const name = control.ariaLabel ?? attributeOf(control, "title") ?? control.textContent;
        if (/\b(?:show|hide|toggle|reveal)\b/i.test(name) && namesSecret(name)) return true;
      }
    }
    return false;
  }
  function isCodeBox(field) {
    if (field.maxLength < 1 || field.maxLength > 6) return false;
    for (const box of nearestBoxes(field)) {
      if (!(box instanceof Element) || box.childElementCount > 24) break;
      const all2 = queryAll(box, "input[maxlength]");
      if (all2.length > 12) break;
      const row = [...all2].filter((other) => other.maxLength <= 6);
      const alike = row.filter((other) => other.maxLength === field.maxLength);
      if (alike.length >= 4 && (field.maxLength === 1 || field.maxLength === 4)) return true;
      const [first] = row;
      if (row.length >= 3 && first && cluesOf(first).some(namesSecret)) return true;
    }
    return false;
  }
  function replacesSecret(field) {
    if (namesOf(field).some((name) => names.has(name))) return true;
    if (!(field instanceof HTMLInputElement) || field.type !== "text") return false;
    return nearestBoxes(field).some(
      (box) => places.get(box)?.some((former) => {
        if (former.element.isConnected) {
          const twins = [field.previousElementSibling, field.nextElementSibling].includes(
            former.element
          );
          return twins && former.element.checkVisibility() !== field.checkVisibility();
        }
        return fieldsIn(box)[former.index] === field;
      })
    );
  }
  function fieldsIn(box) {
    return [...queryAll(box, TEXT_FIELDS)];
  }
  function remember(field) {
    known.add(field);
    if (field instanceof HTMLInputElement && field.type === "hidden") return;
    for (const name of namesOf(field)) if (names.size < MAX_REMEMBERED) names.add(name);
    for (const box of nearestBoxes(field)) {
      const place = { element: field, index: fieldsIn(box).indexOf(field) };
      places.set(box, [...(places.get(box) ?? []).slice(-7), place]);
    }
  }
  function namesOf(field) {
    return ["id", "name"].flatMap((key) => {
      const value = attributeOf(field, key);
      return value ? [`${key}=${value.slice(0, MAX_CLUE)}`] : [];
    });
  }
  function nearestBoxes(field) {
    const parent = parentOf(field);
    return [parent, parent && parentOf(parent)].filter((box) => box !== null);
  }

  // extension/page/elements/kinds.ts
  var WIDGET_ROLES = words(`button checkbox combobox link listbox menuitem menuitemcheckbox
  menuitemradio option radio searchbox slider spinbutton switch tab textbox treeitem`);
  var OTHER_ROLES = words(`alert alertdialog application article banner cell columnheader
  complementary dialog document feed form grid gridcell group heading img list listitem log main
  menu menubar navigation radiogroup region row rowheader search status table tablist tabpanel
  toolbar tooltip tree treegrid`);
  var TAG_ROLES = pairs(`article:article aside:complementary body:document button:button
  dialog:dialog fieldset:group form:form h1:heading h2:heading h3:heading h4:heading h5:heading
  h6:heading iframe:frame img:img li:listitem main:main nav:navigation ol:list option:option
  p:paragraph section:region summary:button table:table td:cell textarea:textbox th:columnheader
  tr:row ul:list`);
  var INPUT_ROLES = pairs(`button:button checkbox:checkbox file:button image:button
  number:spinbutton radio:radio range:slider reset:button search:searchbox submit:button`);
  var CHECKABLE_ROLES = words("checkbox menuitemcheckbox menuitemradio radio switch");
  var UNTYPED_INPUTS = words("button checkbox file hidden image radio reset submit");
  var LINK = "a[*|href], area[href]";
  var NATIVE = `${LINK}, button, input:not([type=hidden i]), select, textarea, details > summary`;
  function roleOf(element) {
    const stated = statedRole(element);
    if (stated) return stated;
    if (element instanceof HTMLInputElement) {
      return INPUT_ROLES.get(element.type) ?? (element.list ? "combobox" : "textbox");
    }
    if (element instanceof HTMLSelectElement) {
      return element.multiple || element.size > 1 ? "listbox" : "combobox";
    }
    if (isLink(element)) return "link";
    if (isEditor(element)) return "textbox";
    return TAG_ROLES.get(builtIn(element, "localName")) ?? "generic";
  }
  function isControl(element) {
    if (!matches2(element, `${NATIVE}, [role], [contenteditable], body`)) return false;
    return matches2(element, NATIVE) || WIDGET_ROLES.has(statedRole(element) ?? "") || isEditor(element);
  }
  function isScripted(element) {
    if (isPage(element) || element instanceof HTMLLabelElement && element.control) return false;
    if (matches2(element, "[onclick], [onmousedown], [tabindex]:not([tabindex^='-'])")) return true;
    if (getComputedStyle(element).cursor !== "pointer") return false;
    const parent = flatParent(element);
    return !parent || getComputedStyle(parent).cursor !== "pointer";
  }
  function isClickable(element) {
    return isControl(element) || isScripted(element);
  }
  function isLink(element) {
    return matches2(element, LINK) && !isEditable(element);
  }
  function isTextField(element) {
    if (element instanceof HTMLInputElement) return !UNTYPED_INPUTS.has(element.type);
    return element instanceof HTMLTextAreaElement;
  }
  function isEditor(element) {
    if (!isEditable(element) || element instanceof HTMLHtmlElement) return false;
    const parent = builtIn(element, "parentElement");
    return element instanceof HTMLBodyElement || !parent || !isEditable(parent);
  }
  function takesText(element) {
    return isTextField(element) || isEditor(element);
  }
  function takesChoice(element) {
    return element instanceof HTMLSelectElement || ["combobox", "listbox"].includes(roleOf(element)) || attribute(element, "aria-haspopup") === "listbox";
  }
  function isInput(element, ...types) {
    return element instanceof HTMLInputElement && types.includes(element.type);
  }
  function checkedState(element) {
    if (element instanceof HTMLInputElement && isInput(element, "checkbox", "radio")) {
      return element.checked;
    }
    if (CHECKABLE_ROLES.has(roleOf(element))) return attribute(element, "aria-checked") === "true";
    const pressed = attribute(element, "aria-pressed");
    return pressed === null ? null : pressed === "true";
  }
  function isDisabled(element) {
    const disabled = ":disabled:not(fieldset), [aria-disabled=true i]";
    return closest(element, (at) => matches2(at, disabled)) !== null;
  }
  function isReadOnly(element) {
    if (isTextField(element) && element.readOnly) return true;
    return attribute(element, "aria-readonly") === "true";
  }
  function isInert(element) {
    const modals = openModals();
    if (modals.length > 0 && !modals.some((modal) => isWithin(element, modal))) return true;
    const nearest = closest(element, (at) => matches2(at, "[inert], dialog:modal"));
    return nearest !== null && attribute(nearest, "inert") !== null;
  }
  var openModals = perPass(() => [...document.querySelectorAll("dialog:modal")]);
  function isEditable(element) {
    return element instanceof HTMLElement && builtIn(element, "isContentEditable");
  }
  function statedRole(element) {
    const roles = attribute(element, "role")?.toLowerCase().split(/\s+/);
    return roles?.find((role) => WIDGET_ROLES.has(role) || OTHER_ROLES.has(role));
  }
  function words(list) {
    return new Set(list.split(/\s+/));
  }
  function pairs(list) {
    return new Map(list.split(/\s+/).map((pair) => pair.split(":")));
  }

  // extension/page/read/writer.ts
  var SOFT_SPACE = "\u200A";
  var Writer = class {
    text = "";
    /** Markup that the next piece starts with. */
    prefix = "";
    owed = 0 /* None */;
    /** The next piece follows its markup directly, whatever blocks open first. */
    held = true;
    last = null;
    lastPiece = "";
    groupEnd = -1;
    opening = [];
    gap(gap) {
      if (gap > this.owed && !this.held) this.owed = gap;
    }
    /** A line break that the page asked for. Two in a row leave a blank line. */
    newline() {
      this.gap(this.owed >= 5 /* Line */ ? 6 /* Paragraph */ : 5 /* Line */);
    }
    /** Owes markup after exactly this gap. */
    lead(gap, markup) {
      if (!this.held) this.owed = gap;
      this.prefix += markup;
      this.held = true;
    }
    /** Whether the next piece would join a number. */
    get inNumber() {
      return this.owed <= 1 /* Inline */ && !this.held && /\d/.test(this.lastPiece.slice(-1));
    }
    /** What is owed now, so that `cancel` can take back the markup of an element left empty. */
    mark() {
      return { length: this.text.length, prefix: this.prefix, owed: this.owed, held: this.held };
    }
    /** True if nothing was written since the mark. */
    cancel(mark) {
      if (this.text.length > mark.length) return false;
      this.prefix = mark.prefix;
      this.owed = mark.owed;
      this.held = mark.held;
      return true;
    }
    /** Writes markup that ends what was just written. */
    trail(markup) {
      this.text += markup;
      this.prefix = "";
      this.held = false;
    }
    write(piece, box) {
      if (piece === "") return;
      this.text += this.separator(box) + this.prefix;
      if (this.opening.length > 0) {
        for (const span of this.opening.splice(0)) span.start = this.text.length;
      }
      this.text += this.lastPiece = piece;
      this.prefix = "";
      this.owed = 0 /* None */;
      this.held = false;
      this.last = box;
    }
    /**
     * Writes a field's value that may be one group of a longer number. Groups in fields side by side
     * share their brackets, so that the sanitizer sees the number whole.
     */
    writeGroup(value, box) {
      const near = this.groupEnd >= 0 && this.text.length - this.groupEnd <= 2 && this.prefix === "";
      const between = near ? /^(?: ?([-–]))?$/.exec(this.text.slice(this.groupEnd)) : null;
      if (between && this.last && distanceOnLine(this.last, box) !== null) {
        this.text = this.text.slice(0, this.groupEnd - 1) + (between[1] ? "-" : "");
        this.owed = between[1] ? 0 /* None */ : 3 /* Space */;
        this.write(`${value}]`, box);
      } else {
        this.write(`[${value}]`, box);
      }
      this.groupEnd = this.text.length;
    }
    open() {
      const span = { start: -1, end: -1 };
      this.opening.push(span);
      return span;
    }
    /** Spans close in the reverse of the order they opened in. */
    close(span) {
      if (span.start < 0) this.opening.pop();
      span.end = this.text.length;
    }
    separator(box) {
      switch (this.owed) {
        case 0 /* None */:
          return "";
        case 1 /* Inline */: {
          const distance = this.last && box && distanceOnLine(this.last, box);
          return distance !== null && distance >= NARROWEST_MARGIN ? SOFT_SPACE : "";
        }
        case 3 /* Space */:
          return " ";
        case 5 /* Line */:
          return "\n";
        case 6 /* Paragraph */:
          return "\n\n";
        case 2 /* Box */:
        case 4 /* Block */: {
          const distance = this.last && box && distanceOnLine(this.last, box);
          if (distance === null) return this.owed === 2 /* Box */ ? " " : "\n";
          return distance < NARROWEST_SPACE ? "" : " ";
        }
      }
    }
  };
  var NARROWEST_SPACE = 2.5;
  var NARROWEST_MARGIN = 3.5;
  function distanceOnLine(a, b) {
    const height = Math.min(a.bottom - a.top, b.bottom - b.top);
    const span = Math.max(a.bottom, b.bottom) - Math.min(a.top, b.top);
    const distance = Math.max(b.left - a.right, a.left - b.right);
    return height < 60 && span < height * 1.6 && distance > -1 ? distance : null;
  }

  // extension/page/elements/text.ts
  var REDACTED2 = "\uFDD0";
  var UNDRAWN = "script, style, template, noscript, head, desc, datalist";
  var REDACTION = /\[redacted:[a-z_]*\]/i;
  function squeeze(text) {
    return text.replace(/\s+/g, (run2) => run2 === SOFT_SPACE ? run2 : " ").trim();
  }
  function spellingsOf(text) {
    return text.includes(SOFT_SPACE) ? [" ", ""].map((gap) => text.replaceAll(SOFT_SPACE, gap)) : [text];
  }
  function fromPage(text) {
    return text ? squeeze(text.replaceAll(REDACTED2, "")) : "";
  }
  function keyOf(text) {
    if (!/[^\t-~]/.test(text)) return text.replace(/\s+/g, "").toLowerCase();
    return text.normalize("NFKC").replace(/[\s\p{Default_Ignorable_Code_Point}]+/gu, "").toLowerCase().replaceAll("\u03C2", "\u03C3");
  }
  function foldOf(text) {
    return text.split(/\s+/).map(keyOf).filter(Boolean).join(" ");
  }
  function rawText(top2, max, skips = UNDRAWN) {
    let text = "";
    let nodesLeft = max * 4;
    const visit = (element) => {
      const label = attribute(element, "aria-label") ?? attribute(element, "alt");
      if (label) text += `${label} `;
      for (const child of flatChildren(element)) {
        if (text.length > max || nodesLeft-- < 0) return;
        if (child instanceof Text) text += child.data.slice(0, max * 4).replace(/\s+/g, " ");
        else if (child instanceof Element && !matches2(child, skips)) visit(child);
      }
    };
    visit(top2);
    return text;
  }

  // extension/page/elements/name.ts
  var SEEN = 200;
  var UNSEEN = 100;
  var UNRENDERED = 60;
  var GATHERED = 600;
  var MAX_LABELS = 16;
  var FROM_VALUE = "select, [role=combobox], [role=listbox], [role=textbox], [role=searchbox]";
  var DEFAULT_CAPTIONS = /* @__PURE__ */ new Map([
    ["submit", "Submit"],
    ["image", "Submit"],
    ["reset", "Reset"]
  ]);
  function nameOf(element) {
    const { text, shown: shown2 } = fullName(element);
    if (text.length <= shown2) return text;
    return `${text.slice(0, shown2 + 1).replace(/[\d\s-]*\S*$/, "")}\u2026`;
  }
  var fullName = memoized(computeName);
  function computeName(element) {
    if (isPage(element) && !takesText(element)) return unseen("");
    if (isRedacted(element)) return unseen(REDACTED2);
    const clickable = isClickable(element);
    const stated = statedName(element);
    if (stated && (clickable || !["generic", "paragraph"].includes(roleOf(element)))) return stated;
    if (!clickable) {
      const isPane = rawText(element, GATHERED).length > GATHERED;
      return { text: isPane ? "" : seenText(element), shown: SEEN };
    }
    const labels2 = labelsOf(element);
    return fromElements(labels2, element) ?? attributeName(captionOf(element)) ?? (takesText(element) || matches2(element, FROM_VALUE) ? null : fromElements([element], element)) ?? attributeName(attribute(element, "title")) ?? unseen(placeholderOf(element));
  }
  function visibleLabels(element) {
    const texts = labelsOf(element).filter((label) => isVisible(label)).map((label) => contentOf(label, element, isLegible));
    if (element instanceof HTMLInputElement) texts.push(fromPage(captionOf(element)));
    else if (!takesText(element) && !matches2(element, "select, [role=listbox]")) {
      if (!isPage(element) && isClickable(element)) texts.push(seenText(element));
    }
    return texts.filter(Boolean);
  }
  function labelsOf(element) {
    if (!matches2(element, "button, input, select, textarea")) return [];
    return labelsIn2(rootOf(element)).get(element) ?? [];
  }
  var labelsIn2 = memoized((root) => {
    const labels2 = /* @__PURE__ */ new Map();
    for (const label of root.querySelectorAll("label")) {
      const { control } = label;
      labels2.set(control, [...(labels2.get(control) ?? []).slice(0, MAX_LABELS - 1), label]);
    }
    return labels2;
  });
  function placeholderOf(element) {
    return fromPage(
      attribute(element, "placeholder") ?? attribute(element, "aria-placeholder") ?? attribute(element, "data-placeholder")
    ).slice(0, GATHERED);
  }
  var seenText = memoized((element) => squeeze(visibleText(element, GATHERED)));
  function statedName(element) {
    return fromElements(referenced(element, "aria-labelledby"), element) ?? attributeName(attribute(element, "aria-label")) ?? (matches2(element, "img, area") ? attributeName(attribute(element, "alt")) : null);
  }
  function captionOf(element) {
    if (!isInput(element, "button", "submit", "reset", "image")) return null;
    const { type: type2 } = element;
    const stated = attribute(element, type2 === "image" ? "alt" : "value");
    return stated ?? DEFAULT_CAPTIONS.get(type2) ?? null;
  }
  function fromElements(sources, named) {
    const text = squeeze(sources.map((source) => sourceText(source, named)).join(" "));
    if (!text) return null;
    if (text.length <= UNSEEN) return unseen(text);
    const seen = squeeze(sources.map(readable).join(" "));
    return seen ? { text: seen.slice(0, GATHERED), shown: SEEN } : unseen(text);
  }
  function readable(source) {
    return isField(source) ? "" : seenText(source);
  }
  function sourceText(source, named) {
    if (isRedacted(source)) return REDACTED2;
    const label = fromPage(attribute(source, "aria-label"));
    if (label || isField(source) || matches2(source, UNDRAWN)) return label;
    if (closest(source, isSecretField)) return "";
    if (isDrawn(source)) {
      const meant = (node) => isLegible(node) || isForScreenReaders(node, source);
      return contentOf(source, named, meant) || contentOf(source, named, isPresent);
    }
    const text = contentOf(source, named, () => true);
    return text.length <= UNRENDERED ? text : "";
  }
  function contentOf(top2, named, counts) {
    let text = "";
    let nodesLeft = 2e3;
    const gap = (space) => {
      if (space !== SOFT_SPACE || !text.endsWith(space)) text += space;
    };
    const visit = (parent) => {
      if (getComputedStyle(parent).getPropertyValue("-webkit-text-security") !== "none") return;
      for (const child of flatChildren(parent)) {
        if (text.length > GATHERED || nodesLeft-- < 0) return;
        if (child instanceof Element) visitElement(child);
        else if (child instanceof Text && (child.data.trim() === "" || counts(child))) {
          text += child.data.replaceAll(REDACTED2, "").replace(/\s+/g, " ");
        }
      }
    };
    const visitElement = (element) => {
      if (element === named || matches2(element, UNDRAWN) || isField(element)) return;
      if (element instanceof HTMLBRElement) text += " ";
      if (!counts(element)) return;
      if (isRedacted(element)) text += REDACTED2;
      else if (attribute(element, "aria-hidden") !== "true") {
        const stated = alternativeOf(element);
        const [before, after] = stated ? [" ", " "] : gapsAround(getComputedStyle(element));
        gap(before);
        if (stated) text += stated;
        else visit(element);
        gap(after);
      }
    };
    visit(top2);
    return squeeze(text).slice(0, GATHERED);
  }
  function gapsAround(style) {
    if (style.display !== "inline") return style.display === "contents" ? ["", ""] : [" ", " "];
    const gap = (margin, padding) => parseFloat(margin) + parseFloat(padding) >= NARROWEST_MARGIN ? SOFT_SPACE : "";
    return [
      gap(style.marginInlineStart, style.paddingInlineStart),
      gap(style.marginInlineEnd, style.paddingInlineEnd)
    ];
  }
  function alternativeOf(element) {
    const title = element instanceof SVGElement ? element.querySelector(":scope > title") : null;
    const stated = attribute(element, "aria-label") ?? attribute(element, "alt");
    return fromPage(stated ?? (title && !isRedacted(title) ? title.textContent : null));
  }
  function isLegible(node) {
    return node instanceof Element ? isDrawn(node) : visibleText(node, 1) !== "";
  }
  function isPresent(node) {
    return !(node instanceof Element) || isDrawn(node);
  }
  function isForScreenReaders(node, top2) {
    if (node instanceof Element) return false;
    const follows = (at) => {
      if (!["absolute", "fixed"].includes(getComputedStyle(at).position)) return false;
      const { width, height, right } = boxOf2(at);
      return width <= 2 && height <= 2 || right + scrollX <= 0;
    };
    const holder = closest(flatParent(node), (at) => at === top2 || follows(at));
    return holder !== null && follows(holder);
  }
  function isField(element) {
    return matches2(element, "input, select") || takesText(element) || isSecretField(element);
  }
  function isDrawn(element) {
    if (isRendered2(element)) return true;
    const style = getComputedStyle(element);
    return style.display === "contents" && style.visibility === "visible";
  }
  function attributeName(value) {
    const text = fromPage(value);
    return text ? unseen(text) : null;
  }
  function unseen(text) {
    return { text: text.slice(0, GATHERED), shown: UNSEEN };
  }

  // extension/page/elements/options.ts
  function offeredOptions(select2) {
    const listed = (at) => !at || at === select2 || getComputedStyle(at).display !== "none" && listed(at.parentElement);
    return [...select2.options].filter((option) => !isRedacted(option) && listed(option));
  }
  function optionsCalled(select2, value) {
    const options = offeredOptions(select2);
    const labelled2 = options.filter((option) => isLabel(option.label, value));
    const matching = labelled2.length > 0 ? labelled2 : options.filter((option) => option.value === value);
    const values = new Set(matching.map((option) => option.value));
    return values.size === 1 ? matching.slice(0, 1) : matching;
  }
  function isLabel(label, value) {
    const plain = (text) => squeeze(text.replace(new RegExp("\\p{Default_Ignorable_Code_Point}", "gu"), ""));
    return spellingsOf(label).some((spelling) => plain(spelling) === plain(value));
  }

  // extension/page/elements/effects.ts
  var XLINK = "http://www.w3.org/1999/xlink";
  function effectsOf(element, intent) {
    const on = factsOf(element);
    if (intent.type === "key") return keyEffects(element, on, intent.key);
    if (intent.type === "select" && element instanceof HTMLSelectElement) {
      const [option] = optionsCalled(element, intent.value);
      const chosen = option && {
        role: "option",
        name: option.label,
        stableName: option.label,
        secret: false,
        submits: false
      };
      return { on, activates: chosen ?? null, destination: null };
    }
    const opens = intent.type === "select" && takesChoice(element);
    if (intent.type !== "click" && intent.type !== "check" && !opens) {
      return { on, activates: null, destination: null };
    }
    const { facts, destination: destination2 } = clickEffects(element);
    return { on: facts, activates: opens ? facts : null, destination: destination2 };
  }
  function wholeName(element) {
    return joinNames([fullName(element).text, ...visibleLabels(element)]);
  }
  var factsOf = memoized((element) => ({
    role: roleOf(element),
    name: spellingsOf(wholeName(element)).join(" "),
    stableName: spellingsOf(wholeName(element)).join(" "),
    secret: isSecretField(element),
    submits: false
  }));
  function activatedBy(element) {
    let labelsApply = true;
    for (const at of lineage(element)) {
      if (isLink(at) || formSubmittedBy(at) || isInput(at, "checkbox", "radio", "file")) return at;
      if (at instanceof HTMLLabelElement && labelsApply && at.control) {
        if (!isWithin(element, at.control)) return activatedBy(at.control) ?? at.control;
      }
      if (matches2(at, "button, input, select, textarea, details, label")) labelsApply = false;
    }
    return null;
  }
  function keyDefault(element, key) {
    if (key.ctrl || key.alt || key.meta) return null;
    const pressable = matches2(element, "button, summary") || isInput(element, "button", "submit", "reset", "image");
    const click2 = { type: "click", control: element };
    if (key.key === " ") {
      return pressable || isInput(element, "checkbox", "radio", "file") ? click2 : null;
    }
    if (key.key !== "Enter") return null;
    if (pressable || isLink(element) || isInput(element, "file")) return click2;
    return element instanceof HTMLInputElement && element.form ? implicitSubmission(element.form) : null;
  }
  function keyActivation(element, key) {
    return keyDefault(element, key) ?? scriptedDefault(element, key);
  }
  function hrefOf(element) {
    if (!isLink(element)) return null;
    return absolute(attribute(element, "href") ?? element.getAttributeNS(XLINK, "href") ?? "");
  }
  function linkDestination(link) {
    const download = attribute(link, "download") !== null;
    return destination(hrefOf(link), false, download);
  }
  function formDestination(form, submitter) {
    const method = formSetting(form, submitter, "method")?.toLowerCase();
    if (method === "dialog") return null;
    const action = formSetting(form, submitter, "action")?.trim();
    return destination(action ? absolute(action) : document.URL, method === "post", false);
  }
  function formSetting(form, submitter, name) {
    return (submitter && attribute(submitter, `form${name}`)) ?? attribute(form, name);
  }
  function clickEffects(element) {
    const activated = activatedBy(element);
    const form = activated && formSubmittedBy(activated);
    const whole = closest(flatParent(element), isControl(element) ? isButton : isClickable);
    const others = [activated, whole].flatMap((other) => other && other !== element ? other : []);
    const own = factsOf(element);
    const name = joinNames([own.name, ...others.map((other) => factsOf(other).name)]);
    return {
      facts: { ...own, name, stableName: name, submits: form !== null },
      destination: form ? formDestination(form, activated) : activated && linkDestination(activated)
    };
  }
  function isButton(element) {
    return matches2(element, "button, [role=button]");
  }
  function keyEffects(element, on, key) {
    const result = keyActivation(element, key);
    if (!result) return { on, activates: null, destination: null };
    if (result.type === "submit") {
      return {
        on: { ...on, submits: true },
        activates: { ...on, submits: true },
        destination: formDestination(result.form, null)
      };
    }
    const { facts, destination: destination2 } = clickEffects(result.control);
    return { on: { ...on, submits: facts.submits }, activates: facts, destination: destination2 };
  }
  function scriptedDefault(element, key) {
    const multiline = takesText(element) && !(element instanceof HTMLInputElement);
    const modified = key.ctrl || key.meta || key.alt;
    const activates = key.key === "Enter" ? !(multiline && key.shift && !modified) : key.key === " " && !takesText(element) && isClickable(element);
    if (!activates) return null;
    if (key.key === "Enter" && modified && takesText(element)) {
      const form = isTextField(element) ? element.form : element.closest("form");
      const submission = form && implicitSubmission(form);
      if (submission) return submission;
    }
    const [highlighted] = referenced(element, "aria-activedescendant");
    return { type: "click", control: highlighted ?? element };
  }
  function implicitSubmission(form) {
    const owned = [...rootOf(form).querySelectorAll("button, input")].filter(
      (control) => control.form === form
    );
    const button = owned.find((control) => formSubmittedBy(control));
    if (button) return matches2(button, ":disabled") ? null : { type: "click", control: button };
    const blocking = owned.filter((field) => isTextField(field) && !isInput(field, "range", "color"));
    return blocking.length <= 1 ? { type: "submit", form } : null;
  }
  function formSubmittedBy(element) {
    if (!(element instanceof HTMLButtonElement || element instanceof HTMLInputElement)) return null;
    return element.type === "submit" || element.type === "image" ? element.form : null;
  }
  function destination(url, post, download) {
    return url === null || url.startsWith("javascript:") ? null : { url, post, download };
  }
  function absolute(url) {
    return URL.canParse(url, document.baseURI) ? new URL(url, document.baseURI).href : null;
  }
  function joinNames(names2) {
    return names2.reduce(
      (all2, name) => keyOf(all2).includes(keyOf(name)) ? all2 : `${all2} ${name}`.trim()
    );
  }

  // extension/page/elements/row.ts
  var ROW = "tr, li, article, [role=row], [role=listitem], [role=article], [role=treeitem]";
  var CELL = "td, th, [role=cell], [role=gridcell]";
  var DIALOG = "dialog, [role=dialog], [role=alertdialog]";
  var HEADING = "h1, h2, h3, h4, h5, h6, legend, [role=heading]";
  var FIELD = "input, textarea, select, [contenteditable], [role=textbox], [role=combobox]";
  var UNSTEADY = `${UNDRAWN}, ${FIELD}, ${ROW}, output, [aria-live], [role=alert], [role=status],
  [role=checkbox], [role=radio], [role=switch], [role=listbox], [role=menu], [role=tooltip]`;
  var MAX_CLIMB = 10;
  var ROW_TEXT = 600;
  var SMALL = 300;
  var rows = /* @__PURE__ */ new WeakMap();
  function rowText(element) {
    const row = rowOf(element);
    return row ? squeeze(rawText(row, ROW_TEXT, UNSTEADY)) : "";
  }
  var contextOf = memoized((element) => {
    const row = rowOf(element);
    if (row) return row;
    let passed = element;
    for (const ancestor of above(element)) {
      if (isPage(ancestor) || !isSmall(ancestor)) break;
      if (steadyKey(ancestor) !== steadyKey(element) && hasProse(ancestor)) return ancestor;
      passed = ancestor;
    }
    return headingBefore(passed);
  });
  var isSmall = memoized((element) => rawText(element, SMALL).length <= SMALL);
  var steadyKey = memoized((element) => keyOf(rawText(element, SMALL * 2, UNSTEADY)));
  var hasProse = memoized(
    (element) => keyOf(rawText(element, SMALL, `${UNSTEADY}, a, button, label`)) !== ""
  );
  function rowOf(element) {
    const known3 = rows.get(element);
    if (known3 === null || known3 && isWithin(element, known3)) return known3;
    const row = above(element).find((ancestor) => isRow(ancestor, element)) ?? null;
    rows.set(element, row);
    return row;
  }
  function isRow(container, element) {
    if (isPage(container) || matches2(container, CELL)) return false;
    if (matches2(container, DIALOG)) return queryAll2(container, FIELD).length === 0;
    const words2 = steadyKey(container);
    if (words2 === steadyKey(element)) return false;
    if (matches2(container, ROW)) return true;
    return fellowsOf(container).some(
      (fellow) => steadyKey(fellow) !== words2 && holdsTwin(fellow, element)
    );
  }
  function fellowsOf(container) {
    const fellows = [];
    for (const side of ["previousElementSibling", "nextElementSibling"]) {
      let sibling = builtIn(container, side);
      for (let step = 0; sibling && step < 2; step++, sibling = builtIn(sibling, side)) {
        if (builtIn(sibling, "localName") === builtIn(container, "localName")) fellows.push(sibling);
      }
    }
    return fellows;
  }
  function holdsTwin(fellow, element) {
    const caption = (of) => takesText(of) || matches2(of, FIELD) ? fullName(of).text : rawText(of, 60).trim();
    const wanted = caption(element);
    const like = queryAll2(fellow, CSS.escape(builtIn(element, "localName"))).slice(0, 30);
    return like.some(
      (other) => attribute(other, "type") === attribute(element, "type") && caption(other) === wanted
    );
  }
  function headingBefore(element) {
    let stepsLeft = 40;
    for (const level of lineage(element)) {
      let sibling = builtIn(level, "previousElementSibling");
      for (; sibling && stepsLeft-- > 0; sibling = builtIn(sibling, "previousElementSibling")) {
        if (matches2(sibling, HEADING) && isVisible(sibling) && !isRedacted(sibling)) return sibling;
      }
    }
    return null;
  }
  function above(element) {
    const ancestors = [];
    for (let at = flatParent(element); at && ancestors.length < MAX_CLIMB; at = flatParent(at)) {
      ancestors.push(at);
    }
    return ancestors;
  }

  // extension/page/elements/handles.ts
  var instance = crypto.getRandomValues(new Uint32Array(4)).join("-");
  var numbers = /* @__PURE__ */ new WeakMap();
  var elements = /* @__PURE__ */ new Map();
  var collected = new FinalizationRegistry((node) => elements.delete(node));
  var lastNumber = 0;
  function handleOf(element) {
    let node = numbers.get(element);
    if (node === void 0) {
      node = ++lastNumber;
      numbers.set(element, node);
      elements.set(node, new WeakRef(element));
      collected.register(element, node);
    }
    return { instance, node, fingerprint: printOf(element) };
  }
  function elementOf(handle) {
    const element = handle.instance === instance ? elements.get(handle.node)?.deref() : void 0;
    if (!element || !isHere(element) || isRedacted(element) || printOf(element) !== handle.fingerprint) {
      throw new PageFault({ type: "targetChanged" });
    }
    return element;
  }
  function isHere(element) {
    return builtIn(element, "isConnected") && builtIn(element, "ownerDocument") === document;
  }
  function printOf(element) {
    const { role, name } = factsOf(element);
    return digest(JSON.stringify([instance, role, name, hrefOf(element), rowText(element)]));
  }
  function digest(text) {
    let [low, high] = [2166136261, 2654435769];
    for (let index = 0; index < text.length; index++) {
      const unit = text.charCodeAt(index);
      low = Math.imul(low ^ unit, 2246822507);
      low ^= low >>> 15;
      high = Math.imul(high ^ unit, 3266489909) + low;
      high ^= high >>> 13;
    }
    return `${(low >>> 0).toString(36)}-${(high >>> 0).toString(36)}`;
  }

  // extension/page/elements/describe.ts
  var NEARBY = 160;
  var VALUE = 200;
  var OPTION = 100;
  var OPTIONS = 25;
  var RUN_ON = 400;
  function describe(element) {
    const name = fullName(element);
    return {
      handle: handleOf(element),
      role: roleOf(element),
      name: excerptOf(element, name.text, name.shown),
      nearby: nearbyOf(element, name.text),
      value: valueOf(element),
      href: hrefOf(element),
      options: element instanceof HTMLSelectElement ? offeredOptions(element).slice(0, OPTIONS).map((option) => excerptOf(element, fromPage(option.label), OPTION)) : [],
      checked: checkedState(element),
      expanded: expandedState(element),
      flags: flagsOf(element)
    };
  }
  function valueOf(element) {
    if (isSecretField(element) || isRedacted(element)) return null;
    const value = shownValue(element);
    return value === null ? null : excerptOf(element, value.slice(0, VALUE + RUN_ON), VALUE);
  }
  function touchedBy(element, intent) {
    if (intent.type === "select") return excerptInPlaceOf(element, intent.value);
    const edits = intent.type === "type" || intent.type === "key" && isEdit(element, intent.key);
    if (!edits || isSecretField(element)) return null;
    const max = intent.type === "type" ? VALUE + 1 : Infinity;
    const text = isTextField(element) ? element.value : isEditor(element) && visibleText(element, max);
    return text && text.length < max ? excerptOf(element, text, max) : null;
  }
  function isEdit(element, { key, alt }) {
    const moves = !alt && /^(?:Arrow.+|Page.+|Home|End|Tab|Escape)$/.test(key);
    return !moves && !(key === "Enter" && element instanceof HTMLInputElement);
  }
  function shownValue(element) {
    if (element instanceof HTMLSelectElement) {
      const label = (option) => isRedacted(option) ? REDACTED2 : fromPage(option.label);
      return [...element.selectedOptions].map(label).join(", ");
    }
    if (isTextField(element)) {
      return isVisible(element) ? element.value.replaceAll(REDACTED2, "") : null;
    }
    if (isEditor(element)) return visibleText(element, VALUE + RUN_ON);
    if (matches2(element, "[role=slider], [role=spinbutton]")) {
      const now = Number.parseFloat(attribute(element, "aria-valuenow") ?? "");
      return Number.isFinite(now) ? String(now) : null;
    }
    return takesChoice(element) && roleOf(element) !== "listbox" ? seenText(element) : null;
  }
  function nearbyOf(element, name) {
    const context = contextOf(element);
    const text = context ? keyOf(seenText(context)) : "";
    return context && text && text !== keyOf(name) ? excerptOfContext(context) : null;
  }
  var excerptOfContext = memoized((context) => excerptOf(context, seenText(context), NEARBY));
  function expandedState(element) {
    if (matches2(element, "details > summary")) return matches2(element, "[open] > summary");
    const stated = attribute(element, "aria-expanded");
    return stated === null ? null : stated === "true";
  }
  function flagsOf(element) {
    const states = [
      ["disabled", isDisabled(element)],
      ["readOnly", isReadOnly(element)],
      ["required", matches2(element, ":required, [aria-required=true]")],
      ["selected", matches2(element, "[aria-selected=true]")],
      ["focused", hasFocus(element)],
      ["secret", isSecretField(element)]
    ];
    return states.filter(([, holds]) => holds).map(([flag]) => flag);
  }
  function hasFocus(element) {
    if (element !== focusedElement()) return false;
    if (!isPage(element) || document.hasFocus()) return true;
    return isEditor(element) && getSelection()?.type !== "None";
  }

  // extension/page/elements/surface.ts
  var WRAPPER_SIZE = 200;
  function surfaceOf(element) {
    if (isRedacted(element)) return null;
    if (isPage(element) || isVisible(element)) return element;
    const standIn = standInFor(element);
    return standIn && isVisible(standIn) && !isRedacted(standIn) ? standIn : null;
  }
  function controlFor(element, intent) {
    const owner = closest(element, (at) => answersFor(at, element) || labelled(at) !== null);
    const control = owner && (labelled(owner) ?? owner);
    if (control && surfaceOf(control)) {
      return needsField(intent) && !suits(control, intent) ? wrapped(control, intent) ?? control : control;
    }
    return wrapped(element, intent) ?? element;
  }
  function suits(element, intent) {
    switch (intent.type) {
      case "type":
      case "key":
        return takesText(element);
      case "select":
        return takesChoice(element);
      case "check":
        return checkedState(element) !== null;
      case "click":
        return isControl(element) && !takesText(element);
      case "point":
        return isControl(element);
    }
  }
  function needsField(intent) {
    return intent.type === "type" || intent.type === "select" || intent.type === "check";
  }
  function answersFor(ancestor, element) {
    return isControl(ancestor) && (ancestor === element || !matches2(ancestor, "[role=listbox]"));
  }
  function labelled(element) {
    return element instanceof HTMLLabelElement ? element.control : null;
  }
  function wrapped(wrapper, intent) {
    if (intent.type === "point" || isPage(wrapper)) return null;
    const found = [];
    let size = 0;
    for (const inner of descendants(wrapper, isBeside)) {
      if (++size > WRAPPER_SIZE) return null;
      if (!(needsField(intent) ? suits(inner, intent) : isControl(inner))) continue;
      if (surfaceOf(inner)) found.push(inner);
      if (found.length > 1) return null;
    }
    const [only] = found;
    if (!only || needsField(intent)) return only ?? null;
    return !isScripted(wrapper) && keyOf(seenText(only)) === keyOf(seenText(wrapper)) ? only : null;
  }
  function isBeside(element) {
    const parent = flatParent(element);
    if (isRedacted(element) || parent && (takesText(parent) || matches2(parent, "select")))
      return true;
    return !(element instanceof HTMLInputElement) && getComputedStyle(element).display === "none";
  }
  function standInFor(element) {
    if (element instanceof HTMLAreaElement) return imageOf(element);
    const restyled = isInput(element, "checkbox", "radio", "file", "submit") || matches2(element, "select, button, input[role=combobox]");
    if (!restyled || attribute(element, "aria-hidden") === "true") return null;
    const label = labelsOf(element).find((each) => isVisible(each));
    if (label && !takesChoice(element)) return label;
    const parent = flatParent(element);
    if (!parent || !isRendered2(element) || matches2(element, "button, [type=submit i]")) return null;
    const [own, around] = [boxOf2(element), boxOf2(parent)];
    const overlaps2 = own.right > around.left && own.left < around.right && own.bottom > around.top && own.top < around.bottom;
    return overlaps2 && own.height >= 8 && around.height <= own.height * 4 ? parent : null;
  }
  function imageOf(area) {
    const map = area.closest("map");
    const images = [...rootOf(area).querySelectorAll("img")];
    return images.find((image) => map && image.useMap === `#${map.name || map.id}`) ?? null;
  }

  // extension/page/elements/find.ts
  function find(query, skip, limit) {
    const wanted = wordsOf(query ?? "");
    const elements2 = [];
    let passed = 0;
    for (const element of descendants(document.documentElement, holdsNothing)) {
      if (!isControl(element) && !standsAlone(element)) continue;
      if (!mayMention(element, wanted) || !surfaceOf(element) || !mentions(element, wanted)) continue;
      if (passed++ < skip) continue;
      if (elements2.length === limit) return { elements: elements2, more: true };
      elements2.push(describe(element));
    }
    return { elements: elements2, more: false };
  }
  function holdsNothing(element) {
    if (matches2(element, "input, area, map")) return false;
    return matches2(element, `${UNDRAWN}, option`) || getComputedStyle(element).display === "none";
  }
  function standsAlone(element) {
    if (!isScripted(element)) return false;
    if (matches2(element, "[role=tablist], [role=radiogroup], [role=tabpanel], [role=menu]")) {
      return false;
    }
    const owner = closest(flatParent(element), (at) => isControl(at) || matches2(at, "label"));
    return !owner || isEditor(owner) || matches2(owner, "[role=listbox], [role=treeitem]");
  }
  function wordsOf(query) {
    return query.split(REDACTION).flatMap((part) => part.split(/\s+/)).map(keyOf).filter(Boolean);
  }
  function mayMention(element, wanted) {
    if (wanted.length === 0) return true;
    const sources = [element, ...labelsOf(element), ...referenced(element, "aria-labelledby")];
    const texts = [
      roleOf(element),
      placeholderOf(element),
      ...["title", "value", "type"].map((name) => attribute(element, name) ?? ""),
      ...sources.map((source) => rawText(source, GATHERED))
    ];
    if (holdsAll(texts, wanted)) return true;
    const context = contextOf(element);
    return context !== null && holdsAll([...texts, contextText(context)], wanted);
  }
  var contextText = memoized((context) => rawText(context, GATHERED * 2));
  function mentions(element, wanted) {
    if (wanted.length === 0) return true;
    const context = contextOf(element);
    const nearby = context ? seenText(context) : "";
    return holdsAll([roleOf(element), fullName(element).text, nearby], wanted);
  }
  function holdsAll(texts, wanted) {
    const key = keyOf(texts.join(""));
    return wanted.every((word) => key.includes(word));
  }

  // extension/page/elements/by-name.ts
  var BY_LABEL = 0;
  var BY_FIELD_NAME = 1;
  var BY_PART = 2;
  var NAMING_ATTRIBUTES = [
    "aria-label",
    "placeholder",
    "aria-placeholder",
    "data-placeholder",
    "title",
    "alt",
    "name"
  ];
  var ATTRIBUTE_BEARERS = NAMING_ATTRIBUTES.map((name) => `[${name}]`).join();
  var INPUT_BUTTONS = "input:is([type=submit i], [type=button i], [type=reset i], [type=image i])";
  var MAX_RAW = GATHERED * 4;
  var MAX_CLIMB2 = 32;
  var MAX_WEIGHED = 200;
  function byName(roots2, name, intent, limit) {
    const wanted = new Wanted(name);
    const found = /* @__PURE__ */ new Map();
    let unbeatable = 0;
    for (const bearer of likelyBearers(roots2, wanted)) {
      if (found.size >= limit && !mayBeControl(bearer)) continue;
      const match = matchOf(bearer, wanted, intent);
      if (!match || (found.get(match.control)?.rank ?? Infinity) <= match.rank) continue;
      found.set(match.control, match);
      if (match.rank === 0 && ++unbeatable === limit || found.size === MAX_WEIGHED) break;
    }
    const all2 = [...found.values()].sort((a, b) => a.rank - b.rank);
    if (found.size === MAX_WEIGHED) return all2.slice(0, limit);
    const best = wanted.isExact ? all2.filter(({ rank }) => rank === all2[0]?.rank) : all2;
    const wrappers = new Set(best.flatMap(({ control }) => [...lineage(flatParent(control))]));
    return best.filter(({ control }) => !wanted.isExact || !wrappers.has(control)).slice(0, limit);
  }
  var Wanted = class {
    #parts;
    #longest;
    constructor(name) {
      this.#parts = name.split(REDACTION).map(foldOf);
      this.#longest = keyOf(this.#parts.reduce((a, b) => b.length > a.length ? b : a));
    }
    get isExact() {
      return this.#parts.length === 1;
    }
    /** A text of this length is too long to match. */
    get reach() {
      return this.isExact ? this.#longest.length * 3 + 16 : GATHERED;
    }
    is(text) {
      const key = foldOf(text);
      if (key === "" || this.isExact) return key !== "" && key === this.#parts[0];
      const [first = "", ...middle] = this.#parts;
      const last = middle.pop() ?? "";
      let at = first.length;
      for (const part of middle) {
        at = key.indexOf(part, at) + part.length;
        if (at < part.length) return false;
      }
      return key.startsWith(first) && key.endsWith(last) && at <= key.length - last.length;
    }
    /** Whether a matching element could begin with this piece of text. */
    mayOpenWith(piece) {
      const key = piece.length > MAX_RAW ? "" : keyOf(piece);
      if (key === "") return false;
      if (this.isExact) return this.#longest.startsWith(key);
      return key.includes(this.#longest) || this.#longest.includes(key);
    }
    /** Whether leaving out the hidden parts of this text could give a match. */
    mayLieIn(raw) {
      const key = keyOf(raw);
      let at = 0;
      for (const character of this.#longest) {
        at = key.indexOf(character, at) + 1;
        if (at === 0) return false;
      }
      return true;
    }
  };
  function* likelyBearers(roots2, wanted) {
    const seen = /* @__PURE__ */ new Set();
    function* upFrom(start) {
      let left = MAX_CLIMB2;
      for (let at = start; at && !seen.has(at) && !isPage(at) && left-- > 0; at = flatParent(at)) {
        seen.add(at);
        const raw = rawText(at, MAX_RAW);
        if (raw.length > MAX_RAW) return;
        if (wanted.mayLieIn(raw)) yield at;
      }
    }
    for (const root of roots2) {
      const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
      for (let node = walker.nextNode(); node; node = walker.nextNode()) {
        if (wanted.mayOpenWith(node.data)) yield* upFrom(flatParent(node));
      }
      for (const element of root.querySelectorAll(ATTRIBUTE_BEARERS)) {
        if (NAMING_ATTRIBUTES.some((name) => wanted.mayOpenWith(attribute(element, name) ?? ""))) {
          yield element;
          yield* upFrom(flatParent(element));
        }
      }
      yield* root.querySelectorAll(INPUT_BUTTONS);
      for (const element of root.querySelectorAll("[aria-labelledby]")) {
        const labels2 = referenced(element, "aria-labelledby");
        if (wanted.mayLieIn(labels2.map((label) => rawText(label, MAX_RAW)).join(""))) yield element;
      }
    }
  }
  function matchOf(bearer, wanted, intent) {
    if (isRedacted(bearer)) return null;
    const control = controlFor(bearer, intent);
    if (!surfaceOf(control)) return null;
    for (const [how, text, on] of namesOf2(control, bearer, wanted)) {
      if (!wanted.is(text)) continue;
      const fit = suits(control, intent) ? 0 : isClickable(control) ? 1 : 2;
      const rank = (isBehindModal(control) ? 9 : 0) + fitRank(fit, how, intent);
      return { control, text, bearer: on, rank };
    }
    return null;
  }
  function fitRank(fit, how, intent) {
    if (intent.type !== "click" && intent.type !== "point") return fit * 3 + how;
    return fit === 2 ? 6 + how : how * 2 + fit;
  }
  function* namesOf2(control, bearer, wanted) {
    yield [BY_LABEL, fromPage(attribute(control, "aria-label")), control];
    if (isClickable(control)) {
      yield [BY_LABEL, fullName(control).text, control];
      for (const label of visibleLabels(control)) yield [BY_LABEL, label, control];
      yield [BY_LABEL, placeholderOf(control), control];
      yield [BY_FIELD_NAME, fromPage(attribute(control, "title")), control];
    } else {
      yield [BY_PART, statedName(control)?.text ?? "", control];
    }
    if (matches2(control, "input, select, textarea, button")) {
      yield [BY_FIELD_NAME, fromPage(attribute(control, "name")), control];
    }
    if (bearer === control && takesText(control)) return;
    if (surfaceOf(bearer) !== bearer) return;
    const text = visibleText(bearer, wanted.reach);
    if (text.length < wanted.reach) yield [BY_PART, squeeze(text), bearer];
    yield [BY_PART, fromPage(attribute(bearer, "aria-label") ?? attribute(bearer, "alt")), bearer];
    yield [BY_PART, placeholderOf(bearer), bearer];
  }
  function isBehindModal(element) {
    return isInert(element) || closest(element, (at) => matches2(at, "[aria-hidden=true]")) !== null;
  }
  function mayBeControl(bearer) {
    return closest(bearer, (at) => isControl(at) || matches2(at, "label")) !== null || isScripted(bearer);
  }

  // extension/page/elements/by-selector.ts
  function* bySelector(roots2, selector) {
    const subjects = selector.alternatives.flatMap((steps) => steps.at(-1)?.css ?? []).join();
    const tree = new VisibleTree();
    const chains = selector.alternatives.map((steps) => new Chain(steps, tree));
    for (const root of roots2) {
      for (const element of root.querySelectorAll(subjects)) {
        if (chains.some((chain) => chain.endsAt(element)) && surfaceOf(element)) yield element;
      }
    }
  }
  var Chain = class {
    constructor(steps, tree) {
      this.steps = steps;
      this.tree = tree;
      this.#known = steps.map(() => /* @__PURE__ */ new Map());
    }
    steps;
    tree;
    #known;
    endsAt(element, index = this.steps.length - 1) {
      const step = this.steps[index];
      if (!step || !matches2(element, step.css)) return false;
      let holds = this.#known[index]?.get(element);
      if (holds === void 0) {
        holds = this.#follows(element, step, index) && this.tree.has(element) && step.positions.every((position) => this.tree.standsAt(element, position));
        this.#known[index]?.set(element, holds);
      }
      return holds;
    }
    #follows(element, { combinator }, index) {
      if (index === 0) return true;
      const upward = combinator === "child" || combinator === "descendant";
      const nearestOnly = combinator === "child" || combinator === "nextSibling";
      const next = (from) => upward ? parentOf2(from) : this.tree.before(from);
      for (let other = next(element); other; other = nearestOnly ? null : next(other)) {
        if (this.endsAt(other, index - 1)) return true;
      }
      return false;
    }
  };
  var VisibleTree = class {
    #present = /* @__PURE__ */ new Map();
    /** A wrapper with no box of its own is there if something in it is. */
    has(element) {
      let present = this.#present.get(element);
      if (present === void 0) {
        present = !isRedacted(element) && (surfaceOf(element) !== null || showsContent(element));
        this.#present.set(element, present);
      }
      return present;
    }
    before(element) {
      return this.#beside(element, "previousElementSibling");
    }
    standsAt(element, position) {
      const { a, b } = position;
      const place = this.#placeOf(element, position);
      return a === 0 ? place === b : (place - b) % a === 0 && (place - b) / a >= 0;
    }
    #places = /* @__PURE__ */ new Map();
    /** Counts from 1, and numbers the siblings that it passes, so a long list is walked once. */
    #placeOf(element, { ofType, fromEnd }) {
      const type2 = ofType ? builtIn(element, "localName") : "";
      const series = `${String(fromEnd)} ${type2}`;
      const places3 = this.#places.get(series) ?? /* @__PURE__ */ new Map();
      this.#places.set(series, places3);
      const side = fromEnd ? "nextElementSibling" : "previousElementSibling";
      const passed = [];
      let at = element;
      for (; at && !places3.has(at); at = this.#beside(at, side)) {
        if (!ofType || builtIn(at, "localName") === type2) passed.push(at);
      }
      let place = (at && places3.get(at)) ?? 0;
      for (const sibling of passed.reverse()) places3.set(sibling, ++place);
      return place;
    }
    #beside(element, side) {
      let sibling = builtIn(element, side);
      while (sibling && !this.has(sibling)) sibling = builtIn(sibling, side);
      return sibling;
    }
  };
  function parentOf2(element) {
    const parent = builtIn(element, "parentNode");
    return parent instanceof ShadowRoot ? parent.host : parent instanceof Element ? parent : null;
  }
  function showsContent(wrapper) {
    const absent = (at) => isRedacted(at) || getComputedStyle(at).display === "none";
    if (absent(wrapper)) return false;
    for (const inner of descendants(wrapper, absent)) if (isVisible(inner)) return true;
    return false;
  }

  // extension/page/elements/resolve.ts
  var MAX_CANDIDATES = 20;
  function resolve(target, intent) {
    const candidate = (element, match) => {
      const info = describe(element);
      const matched = match ? matchedText(match, info.name) : null;
      const touched = touchedBy(element, intent);
      return { element: info, matched, touched, effects: effectsOf(element, intent) };
    };
    const resolved = { byName: [], bySelector: [] };
    switch (target.type) {
      case "handle": {
        const element = elementOf(target.handle);
        if (!surfaceOf(element) && element !== focusedElement()) {
          throw new PageFault({ type: "notActionable", reason: "hidden", by: null });
        }
        return { ...resolved, byName: [candidate(element)] };
      }
      case "focused": {
        const element = focusedElement();
        const elsewhere = matches2(element, "iframe, frame, object, embed") || isRedacted(element);
        return elsewhere ? resolved : { ...resolved, byName: [candidate(element)] };
      }
      case "text": {
        const roots2 = allRoots();
        const named = byName(roots2, target.name, intent, MAX_CANDIDATES);
        const selected = target.selector ? selectedControls(roots2, target.selector, intent) : [];
        return {
          ...resolved,
          byName: named.map((match) => candidate(match.control, match)),
          bySelector: selected.map((control) => candidate(control))
        };
      }
    }
  }
  function matchedText({ control, bearer, text }, name) {
    return bearer === control && text === name.text ? name : excerptOf(bearer, text, GATHERED);
  }
  function selectedControls(roots2, selector, intent) {
    const controls = /* @__PURE__ */ new Set();
    for (const element of bySelector(roots2, selector)) {
      if (controls.add(controlFor(element, intent)).size === MAX_CANDIDATES) break;
    }
    return [...controls];
  }

  // extension/page/sizeless.ts
  var LENT_SIZE = { width: 1280, height: 800 };
  var RULE = `@media (width: 0) { :root {
  width: ${LENT_SIZE.width}px !important;
  height: ${LENT_SIZE.height}px !important;
  transform: scale(1) !important;
} }`;
  var sheet;
  function isSizeless() {
    return window === top && innerWidth === 0;
  }
  function lendSize() {
    if (sheet || !isSizeless()) return;
    sheet = new CSSStyleSheet();
    sheet.replaceSync(RULE);
    document.adoptedStyleSheets.push(sheet);
  }

  // extension/page/read/area.ts
  var EVERYWHERE = {
    left: -Infinity,
    top: -Infinity,
    right: Infinity,
    bottom: Infinity
  };
  var NOWHERE = { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity };
  function intersect(a, b) {
    if (b === EVERYWHERE) return a;
    return {
      left: Math.max(a.left, b.left),
      top: Math.max(a.top, b.top),
      right: Math.min(a.right, b.right),
      bottom: Math.min(a.bottom, b.bottom)
    };
  }
  function overlaps(a, b, width, height) {
    return Math.min(a.right, b.right) - Math.max(a.left, b.left) >= width && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) >= height;
  }
  function contains(outer, inner, slack) {
    return inner.left >= outer.left - slack && inner.right <= outer.right + slack && inner.top >= outer.top - slack && inner.bottom <= outer.bottom + slack;
  }
  function viewportArea() {
    if (isSizeless()) return { left: 0, top: 0, right: LENT_SIZE.width, bottom: LENT_SIZE.height };
    const page2 = document.scrollingElement;
    const [right, bottom] = page2 ? [page2.clientWidth, page2.clientHeight] : [innerWidth, innerHeight];
    return { left: 0, top: 0, right, bottom };
  }
  function viewportOwner() {
    const root = document.documentElement;
    const body = document.body;
    return body && getComputedStyle(root).overflow === "visible" ? body : root;
  }
  function pageArea(owner) {
    const view = viewportArea();
    if (!overlaps(view, view, SLIT, SLIT)) return NOWHERE;
    const page2 = document.scrollingElement ?? document.documentElement;
    const { overflowX, overflowY } = getComputedStyle(owner);
    const flow = getComputedStyle(document.querySelector("body") ?? page2);
    const locked = (overflow) => clips(overflow) && !showsDialog();
    const fromRight = flow.direction === "rtl" || flow.writingMode.endsWith("-rl");
    const [left, right] = clips(overflowX) ? [0, view.right] : scrollRange(0, view.right, scrollX, measure(page2, "scrollWidth"), fromRight);
    const [top2, bottom] = locked(overflowY) ? [0, view.bottom] : [-scrollY, Infinity];
    return { left, top: top2, right, bottom };
  }
  function paneArea(element, style, outer, contained) {
    const box = boxOf(element);
    const [x, y] = [style.overflowX, style.overflowY];
    const port = intersect(outer, {
      left: x === "visible" && !contained ? -Infinity : box.left,
      right: x === "visible" && !contained ? Infinity : box.right,
      top: y === "visible" && !contained ? -Infinity : box.top,
      bottom: y === "visible" && !contained ? Infinity : box.bottom
    });
    if (!overlaps(port, port, SLIT, SLIT)) return NOWHERE;
    let { left, top: top2, right, bottom } = port;
    const width = measure(element, "scrollWidth");
    if (scrolls(x) && width > measure(element, "clientWidth")) {
      const fromRight = style.direction === "rtl" !== (style.flexDirection === "row-reverse") || style.writingMode.endsWith("-rl");
      [left, right] = scrollRange(
        box.left,
        box.right,
        measure(element, "scrollLeft"),
        width,
        fromRight
      );
    }
    const height = measure(element, "scrollHeight");
    if (scrolls(y) && height > measure(element, "clientHeight")) {
      const fromBottom = style.flexDirection === "column-reverse";
      [top2, bottom] = scrollRange(
        box.top,
        box.bottom,
        measure(element, "scrollTop"),
        height,
        fromBottom
      );
    }
    return { left, top: top2, right, bottom };
  }
  function clipArea(clip, box) {
    const [top2, right, bottom, left] = clip.slice("rect(".length, -1).split(/,? /).map(parseFloat);
    const edge = (from, by, auto) => by === void 0 || Number.isNaN(by) ? auto : from + by;
    return {
      left: edge(box.left, left, box.left),
      top: edge(box.top, top2, box.top),
      right: edge(box.left, right, box.right),
      bottom: edge(box.top, bottom, box.bottom)
    };
  }
  function clipPathArea(clipPath, box) {
    const [, shape, inside = ""] = /^(\w+)\((.*)\)/.exec(clipPath) ?? [];
    const terms = (text) => text.match(/calc\([^()]*\)|[^\s,]+/g) ?? [];
    const x = (term = "50%") => length(term, box.width);
    const y = (term = "50%") => length(term, box.height);
    let edges = [0, 0, box.width, box.height];
    if (shape === "inset") {
      const [top3, right2 = top3, bottom2 = top3, left2 = right2] = terms(inside.split(" round ")[0] ?? "");
      edges = [x(left2), y(top3), box.width - x(right2), box.height - y(bottom2)];
    } else if (shape === "circle" || shape === "ellipse") {
      const [radii = [], centre = []] = inside.split(/\bat /).map(terms);
      const diagonal = Math.hypot(box.width, box.height) / Math.SQRT2;
      const across = length(radii[0] ?? "", shape === "circle" ? diagonal : box.width);
      const down = shape === "circle" ? across : y(radii[1]);
      edges = [
        x(centre[0]) - across,
        y(centre[1]) - down,
        x(centre[0]) + across,
        y(centre[1]) + down
      ];
    } else if (shape === "polygon") {
      const all2 = terms(inside.replace(/^(?:evenodd|nonzero),/, "")).slice(0, 1e3);
      const xs = all2.filter((_, index) => index % 2 === 0).map((term) => x(term));
      const ys = all2.filter((_, index) => index % 2 === 1).map((term) => y(term));
      if (enclosed(xs, ys) < 1) return NOWHERE;
      edges = [Math.min(...xs), Math.min(...ys), Math.max(...xs), Math.max(...ys)];
    } else if (shape === "path" && !/[1-9]/.test(inside)) {
      return NOWHERE;
    }
    if (edges.some(Number.isNaN)) return box;
    const [left = 0, top2 = 0, right = 0, bottom = 0] = edges;
    return {
      left: box.left + left,
      top: box.top + top2,
      right: box.left + right,
      bottom: box.top + bottom
    };
  }
  var SLIT = 3;
  function scrolls(overflow) {
    return overflow === "auto" || overflow === "scroll";
  }
  function clips(overflow) {
    return overflow === "hidden" || overflow === "clip";
  }
  function showsDialog() {
    const dialogs = document.querySelectorAll(
      'dialog, [role="dialog"], [role="alertdialog"], [aria-modal="true"]'
    );
    return [...dialogs].some(isRendered);
  }
  function scrollRange(start, end, scrolled, size, reversed) {
    return reversed || scrolled < -1 ? [end - scrolled - size - SCROLLBAR, end - scrolled] : [start - scrolled, Math.max(end, start - scrolled + size + SCROLLBAR)];
  }
  var SCROLLBAR = 20;
  function length(term, whole) {
    const parts = [...term.replace(/([+-]) /g, "$1").matchAll(/([+-]?[\d.]+(?:e[+-]?\d+)?)(%|px)/g)];
    if (parts.length === 0) return NaN;
    return parts.reduce((sum, [, n, unit]) => sum + Number(n) * (unit === "%" ? whole / 100 : 1), 0);
  }
  function enclosed(xs, ys) {
    const [x0 = 0, y0 = 0] = [xs[0], ys[0]];
    return xs.reduce((sum, x, index) => {
      const [y = y0, nextX = x0, nextY = y0] = [ys[index], xs[index + 1], ys[index + 1]];
      return sum + Math.abs((x - x0) * (nextY - y0) - (nextX - x0) * (y - y0)) / 2;
    }, 0);
  }

  // extension/page/read/color.ts
  var CLEAR = [0, 0, 0, 0];
  function parseColor(css2) {
    if (css2 === "rgba(0, 0, 0, 0)") return CLEAR;
    return parsed.get(css2) ?? remember2(css2, parseLegacy(css2) ?? rasterize(css2, "none"));
  }
  function colorsIn(css2) {
    return (css2.match(/\b(?:rgba?|color|(?:ok)?l(?:ab|ch))\([^()]*\)/g) ?? []).map(parseColor);
  }
  function filterColor(color, filter) {
    const steps = filter.match(
      /(?:brightness|invert|grayscale|sepia|saturate|hue-rotate)\([^()]*\)/g
    );
    if (!steps) return color;
    const css2 = `rgb(${color[0]} ${color[1]} ${color[2]})`;
    const key = `${css2} ${steps.join(" ")}`;
    const result = parsed.get(key) ?? remember2(key, rasterize(css2, steps.join(" ")));
    return [result[0], result[1], result[2], color[3]];
  }
  function over(top2, under) {
    const alpha = top2[3];
    if (alpha >= 1) return top2;
    if (alpha <= 0) return under;
    const mix = (channel) => top2[channel] * alpha + under[channel] * (1 - alpha);
    return [mix(0), mix(1), mix(2), 1];
  }
  function standsOut(ink, ground, opacity) {
    const alpha = ink[3] * opacity;
    const red = ink[0] - ground[0];
    const green = ink[1] - ground[1];
    const blue = ink[2] - ground[2];
    return alpha * Math.sqrt(0.3 * red * red + 0.59 * green * green + 0.11 * blue * blue) >= FAINTEST;
  }
  var FAINTEST = 20;
  var parsed = /* @__PURE__ */ new Map();
  var canvas = null;
  function remember2(key, color) {
    if (parsed.size >= 4096) parsed.clear();
    parsed.set(key, color);
    return color;
  }
  function parseLegacy(css2) {
    const parts = /^rgba?\(([\d.]+), ([\d.]+), ([\d.]+)(?:, ([\d.]+))?\)$/.exec(css2);
    return parts && [Number(parts[1]), Number(parts[2]), Number(parts[3]), Number(parts[4] ?? 1)];
  }
  function rasterize(css2, filter) {
    canvas ??= new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
    if (!canvas) return CLEAR;
    canvas.clearRect(0, 0, 1, 1);
    canvas.filter = filter;
    canvas.fillStyle = "transparent";
    canvas.fillStyle = css2;
    canvas.fillRect(0, 0, 1, 1);
    const [red = 0, green = 0, blue = 0, alpha = 0] = canvas.getImageData(0, 0, 1, 1).data;
    return [red, green, blue, alpha / 255];
  }

  // extension/page/read/ground.ts
  var FAINTEST2 = 0.08;
  function groundOf(look) {
    if (look.ground) return look.ground;
    const path = [look];
    let above2 = look.parent;
    for (; above2 && !above2.ground; above2 = above2.parent) path.push(above2);
    let ground = above2?.ground ?? canvasGround();
    for (let at = path.pop(); at; at = path.pop()) {
      const fillsCanvas = !at.parent || at.tag === "body" && !at.parent.parent && !ground.under;
      if (at.display !== "contents")
        ground = painted(at.traits.paint, ground, fillsCanvas ? null : at);
      at.ground = ground;
    }
    return ground;
  }
  function paintOf(style) {
    const color = parseColor(style.backgroundColor);
    const image = style.backgroundImage;
    const inText = (color[3] > 0 || image !== "none") && style.backgroundClip.includes("text");
    return { color, image, inText, sized: image !== "none" && style.backgroundSize !== "auto" };
  }
  function painted({ color, image, inText, sized }, under, owner) {
    if (color[3] === 0 && image === "none") return under;
    if (color[3] === 1 && image === "none" && !inText)
      return { colors: [color], pictured: false, inks: [], owner, under };
    const picture = /(?:url|paint|image-set)\(/.test(image);
    const stops = image === "none" || picture ? [] : colorsIn(image).slice(0, MAX_COLORS);
    if (inText) {
      return { ...under, inks: picture ? [BLACK, WHITE] : [color, ...stops] };
    }
    const base = color[3] === 1 ? [color] : under.colors.map((below) => over(color, below));
    let colors = stops.flatMap((stop) => base.map((below) => over(stop, below)));
    if (stops.length === 0 || sized) colors = [...base, ...colors];
    const covers = color[3] === 1 || stops.length > 0 && stops.every((stop) => stop[3] === 1);
    const pictured = picture || under.pictured && !covers;
    return {
      colors: colors.slice(0, MAX_COLORS),
      pictured,
      inks: covers ? [] : under.inks,
      owner,
      under
    };
  }
  function svgInk(style, kind) {
    const paint = style.getPropertyValue(kind);
    if (paint === "none") return CLEAR;
    const [red, green, blue, alpha] = paint.startsWith("url(") ? [128, 128, 128, 1] : parseColor(paint);
    return [red, green, blue, alpha * Number(style.getPropertyValue(`${kind}-opacity`))];
  }
  var WHITE = [255, 255, 255, 1];
  var BLACK = [0, 0, 0, 1];
  var DARK_CANVAS = [18, 18, 18, 1];
  var MAX_COLORS = 16;
  var canvasGround = perPass(() => {
    const meta = metaOf('[name="color-scheme" i]')?.getAttribute("content");
    const set = getComputedStyle(document.documentElement).colorScheme;
    const scheme = set === "normal" ? meta ?? "" : set;
    const dark = scheme.includes("dark") && (!scheme.includes("light") || matchMedia("(prefers-color-scheme: dark)").matches);
    return {
      colors: [dark ? DARK_CANVAS : behindFrame()],
      pictured: false,
      inks: [],
      owner: null,
      under: null
    };
  });
  function behindFrame() {
    if (window.parent === window) return WHITE;
    for (let at = frameElement; at; at = Reflect.get(Element.prototype, "parentElement", at)) {
      const color = parseColor(getComputedStyle(at).backgroundColor);
      if (color[3] > 0.5) return over(color, WHITE);
    }
    if (frameElement) return WHITE;
    const ink = parseColor(
      getComputedStyle(document.querySelector("body") ?? document.documentElement).color
    );
    return standsOut(ink, WHITE, 0.25) ? WHITE : DARK_CANVAS;
  }

  // extension/page/read/sheets.ts
  function styleKey(element, tag) {
    if (shadowRootOf(element, tag)) return "apart";
    if (++asked().times < WORTHWHILE) return "own";
    const page2 = survey();
    if (!page2) return "apart";
    if (!PLAIN_TAGS.has(tag) || !(element instanceof HTMLElement)) return "own";
    let kind = tag;
    let named = false;
    if (element.hasAttributes()) {
      for (const name of element.getAttributeNames()) {
        if (name === "class") kind += ` .${element.className}\0`;
        else if (name === "href" || name === "open") kind += ` ${name}`;
        else if (name === "id") named = true;
        else if (!PLAIN_ATTRIBUTE.test(name)) return "own";
      }
    }
    if (page2.animated.has(element)) return "own";
    if (named) kind += " id";
    let tests = page2.tests.get(kind);
    if (!tests) {
      if (page2.tests.size >= MAX_KINDS) return "own";
      page2.tests.set(kind, tests = testsFor(element, page2.particular));
    }
    if (tests.any === "" || !element.matches(tests.any)) return { shared: kind };
    return { shared: kind + tests.each.map((one) => element.matches(one) ? "+" : "-").join("") };
  }
  var MAX_RULES = 3e3;
  var MAX_PARTICULAR = 300;
  var MAX_KINDS = 300;
  var MAX_SELECTOR = 2e3;
  var WORTHWHILE = 200;
  var PLAIN_TAGS = new Set(
    "a abbr article aside b blockquote br button cite code dd details div dl dt em footer h1 h2 h3 h4 h5 h6 header i kbd label li nav ol p pre section small span strong sub summary sup table tbody td th tr u ul var wbr".split(" ")
  );
  var PLAIN_ATTRIBUTE = /^(?:title|role|rel|target|tabindex|scope|(?:data|aria)-.*)$/;
  var BY_ANCESTRY = /^(?:[\w\s.,>*-]|\\.)*$/;
  var PLAIN_FUNCTIONS = new Set(
    "blur brightness calc clamp color cubic-bezier drop-shadow grayscale hsl hsla inset invert linear-gradient max min minmax oklch radial-gradient rect repeat rgb rgba rotate scale steps translate translateX translateY url".split(" ")
  );
  var NO_TRAIT = /^(?:--|margin|padding|border|outline|text-decoration|cursor|box-shadow|content$|(?:min-|max-)?(?:width|height))/;
  var asked = perPass(() => ({ times: 0 }));
  var survey = perPass(() => {
    const particular = particularSelectors();
    if (!particular || particular.length > MAX_PARTICULAR) return null;
    const effects = document.getAnimations().map(({ effect }) => effect);
    const animated = new Set(
      effects.map((effect) => effect instanceof KeyframeEffect ? effect.target : null)
    );
    return { particular: particular.map(withSubject), tests: /* @__PURE__ */ new Map(), animated };
  });
  function testsFor(element, particular) {
    const each = particular.filter(({ subject }) => element.matches(subject)).map(({ selector }) => selector);
    return { any: each.join(), each };
  }
  function withSubject(selector) {
    const last = outline(selector).split(/[ >+~]/).at(-1) ?? "";
    const tag = /^[a-z\d]+(?=$|[.#:])/.exec(last)?.[0] ?? "*";
    const classes = last.match(/\.[a-z][\w-]*(?=$|[.#:])/gi)?.join("") ?? "";
    return { selector, subject: tag + classes + (last.includes("#") ? "[id]" : "") };
  }
  function particularSelectors() {
    const selectors = /* @__PURE__ */ new Set(["summary:first-of-type"]);
    const lists = [];
    const add = (sheet2) => {
      if (sheet2 && !sheet2.disabled) lists.push(sheet2.cssRules);
    };
    let left = MAX_RULES;
    try {
      [...document.styleSheets, ...document.adoptedStyleSheets].forEach(add);
      if (lists.reduce((sum, list) => sum + list.length, 0) > MAX_RULES) return null;
      for (let list = lists.pop(); list; list = lists.pop()) {
        if ((left -= list.length) < 0) return null;
        for (const rule of list) {
          if (rule instanceof CSSStyleRule) {
            const selector = rule.selectorText;
            const { style } = rule;
            if (rule.cssRules.length > 0) return null;
            if (BY_ANCESTRY.test(selector) && isPlain(style.cssText)) continue;
            const names2 = [...style].filter((name) => !NO_TRAIT.test(name));
            if (!names2.every((name) => isPlain(style.getPropertyValue(name)))) return null;
            if (names2.length === 0) continue;
            if (/&|:scope/.test(selector) || selector.length > MAX_SELECTOR) return null;
            for (const one of splitList(selector)) {
              if (!BY_ANCESTRY.test(one) && !outline(one).includes("::")) selectors.add(one);
            }
          } else if (rule instanceof CSSImportRule) {
            if (rule.cssText.includes("scope")) return null;
            add(rule.styleSheet);
          } else if (TRANSPARENT.has(rule.constructor.name)) {
            lists.push(rule.cssRules);
          } else if (!INERT.has(rule.constructor.name)) {
            return null;
          }
        }
      }
    } catch {
      return null;
    }
    return [...selectors];
  }
  function isPlain(css2) {
    if (/^$|\\|\dcq/i.test(css2)) return false;
    const calls = css2.match(/(?<![\w-])[\w-]+(?=\()/g) ?? [];
    return calls.every((name) => PLAIN_FUNCTIONS.has(name));
  }
  function outline(selector) {
    const blank = (part) => "%".repeat(part.length);
    let text = selector.replace(/\\(?:[\da-f]{1,6} ?|.)|"(?:[^"\\]|\\.)*"/gis, blank);
    for (let before = ""; text !== before; ) {
      before = text;
      text = text.replace(/\([^()]*\)|\[[^[\]]*\]/g, blank);
    }
    return text;
  }
  function splitList(list) {
    let at = 0;
    return outline(list).split(",").map(({ length: length2 }) => list.slice(at, (at += length2 + 1) - 1).trim());
  }
  var TRANSPARENT = /* @__PURE__ */ new Set(["CSSMediaRule", "CSSSupportsRule", "CSSLayerBlockRule"]);
  var INERT = /* @__PURE__ */ new Set([
    "CSSFontFaceRule",
    "CSSKeyframesRule",
    "CSSLayerStatementRule",
    "CSSPageRule",
    "CSSPropertyRule",
    "CSSCounterStyleRule"
  ]);

  // extension/page/read/traits.ts
  var Traits = class _Traits {
    display;
    position = "static";
    opacity = 1;
    filter = "none";
    clipPath = "none";
    mask = "none";
    contentVisibility = "visible";
    /** Paint containment, which clips as `overflow: clip` does. */
    contained = false;
    overflows = true;
    /** The traits of children, by their style key. Null where none may be shared. */
    children;
    style;
    visibility;
    fill;
    background;
    security;
    spacing;
    /** `parent` is null at the root. */
    static of(element, tag, parent) {
      if (!parent) return new _Traits(element, tag, styleKey(element, tag) !== "apart");
      if (!parent.children) return new _Traits(element, tag, false);
      const key = styleKey(element, tag);
      if (typeof key === "string") return new _Traits(element, tag, key === "own");
      let traits = parent.children.get(key.shared);
      if (!traits) parent.children.set(key.shared, traits = new _Traits(element, tag, true));
      return traits;
    }
    constructor(element, tag, childrenShare) {
      const style = this.style = getComputedStyle(element);
      const display = this.display = style.display || "none";
      this.children = childrenShare ? /* @__PURE__ */ new Map() : null;
      if (display === "none" || display === "contents") return;
      this.position = style.position;
      this.opacity = Number(style.opacity);
      this.filter = style.filter;
      this.clipPath = style.clipPath;
      this.mask = style.getPropertyValue("-webkit-mask-image");
      if (UNCLIPPED.has(display) && tag !== "svg") return;
      this.contentVisibility = style.contentVisibility;
      this.contained = /paint|strict|content/.test(style.contain);
      this.overflows = style.overflow === "visible";
    }
    get visible() {
      return (this.visibility ??= this.style.visibility) === "visible";
    }
    get ink() {
      return this.fill ??= parseColor(this.style.getPropertyValue("-webkit-text-fill-color"));
    }
    get paint() {
      return this.background ??= paintOf(this.style);
    }
    /** Its text is drawn as dots. */
    get masked() {
      return (this.security ??= this.style.getPropertyValue("-webkit-text-security")) !== "none";
    }
    get keepsSpace() {
      return (this.spacing ??= this.style.getPropertyValue("white-space-collapse")) !== "collapse";
    }
  };
  var UNCLIPPED = /* @__PURE__ */ new Set([
    "inline",
    "table-row",
    "table-row-group",
    "table-header-group",
    "table-footer-group"
  ]);

  // extension/page/read/look.ts
  var Look = class _Look {
    constructor(element, tag, parent) {
      this.element = element;
      this.tag = tag;
      this.parent = parent;
      const traits = this.traits = Traits.of(element, tag, parent?.traits ?? null);
      const { display, position, filter } = traits;
      this.opacity = parent?.opacity ?? 1;
      this.outer = this.inner = parent?.inner ?? page().area;
      this.filtered = filter === "none" ? parent?.filtered ?? null : this;
      this.positioned = position === "static" ? parent?.positioned ?? null : this;
      if (display === "none" || parent?.hides(element)) {
        this.gone = true;
        return;
      }
      if (position === "absolute" || position === "fixed") {
        const onTop = matches(element, ":modal, :popover-open");
        if (onTop) this.opacity = 1;
        this.outer = _Look.heldBy(onTop ? null : parent, position);
        const clip = this.style.getPropertyValue("clip");
        if (clip !== "auto") this.cut = clipArea(clip, this.box);
      }
      this.opacity *= traits.opacity;
      if (filter !== "none") this.opacity *= filterOpacity(filter);
      if (traits.mask !== "none" && masksAll(traits.mask)) this.opacity = 0;
      if (traits.clipPath !== "none")
        this.cut = intersect(this.cut, clipPathArea(traits.clipPath, this.box));
      this.outer = this.inner = intersect(this.outer, this.cut);
      this.gone = this.opacity < FAINTEST2 || position !== "static" && display !== "inline" && this.facesAway();
      this.sealed = traits.contentVisibility === "hidden";
      if (traits.contentVisibility === "auto") {
        this.inner = this.lazyArea();
      } else if ((traits.contained || !traits.overflows) && parent && element !== page().owner) {
        this.inner = paneArea(element, this.style, this.outer, traits.contained);
      }
      if (position === "absolute") this.gone ||= this.isParked();
    }
    element;
    tag;
    parent;
    traits;
    /** Nothing inside can be seen, whatever its own style says. */
    gone = false;
    /** The element may be seen, but not its children. */
    sealed = false;
    /** Its own opacity times its ancestors'. */
    opacity;
    /** Where its own box can be seen. */
    outer;
    /** Where its content can be seen. */
    inner;
    /** The nearest look, this one included, that has a filter. */
    filtered;
    /** The nearest one that is positioned. */
    positioned;
    /** What its content is drawn on, once `groundOf` has worked that out. */
    ground = null;
    /** The clip that even positioned descendants cannot leave. */
    cut = EVERYWHERE;
    held = null;
    live = null;
    bounds = null;
    get display() {
      return this.traits.display;
    }
    /** For the properties that are seldom needed, or that depend on layout. */
    get style() {
      return this.live ??= getComputedStyle(this.element);
    }
    get box() {
      return this.bounds ??= boxOf(this.element);
    }
    /** Whether this child is hidden, whatever its own style says. */
    hides(child) {
      if (this.gone || this.sealed) return true;
      if (this.tag !== "details" || !(this.element instanceof HTMLDetailsElement)) return false;
      if (this.element.open || child === this.element.querySelector(":scope > summary")) return false;
      return getComputedStyle(this.element, "::details-content").contentVisibility !== "visible";
    }
    /** Whether it is a stacking context: all that is inside it is painted above its background. */
    stacks() {
      const { style, traits } = this;
      return traits.opacity < 1 || ["fixed", "sticky"].includes(traits.position) || [traits.clipPath, traits.mask].some((value) => value !== "none") || [style.zIndex, style.isolation, style.willChange].some((value) => value !== "auto") || style.mixBlendMode !== "normal" || this.holds("fixed");
    }
    /** A positioned box is clipped by its containing block, not by the boxes in between. */
    static heldBy(parent, position) {
      const passed = [];
      let area;
      for (let at = parent; at && !area; at = at.parent) {
        area = (at.held ??= {})[position] ??= at.holds(position) ? at.inner : void 0;
        if (!area) passed.push(at);
      }
      area ??= position === "fixed" ? viewportArea() : page().area;
      for (const at of passed.reverse()) area = (at.held ??= {})[position] = intersect(area, at.cut);
      return area;
    }
    holds(position) {
      if (this.display === "contents") return false;
      if (position === "absolute" && this.traits.position !== "static") return true;
      const { style } = this;
      return HOLDERS.some((name) => style.getPropertyValue(name) !== "none") || /paint|layout|strict|content/.test(style.contain) || /transform|perspective|filter/.test(style.willChange) || style.contentVisibility === "auto";
    }
    /** Put so far beyond everything else that the page scrolls there only because of it. */
    isParked() {
      if (this.outer !== page().area || !this.parent) return false;
      const { box } = this;
      if (box.left < innerWidth + PARKED && box.top < innerHeight + PARKED && box.right > -PARKED)
        return false;
      let around = this.parent;
      while (around.display === "contents" && around.parent) around = around.parent;
      const beyond = (near) => box.left > near.right + PARKED || box.top > near.bottom + PARKED || box.right < near.left - PARKED;
      return beyond(around.box) && beyond(boxOf(document.documentElement));
    }
    /** The back of a flip card. */
    facesAway() {
      if (this.style.backfaceVisibility !== "hidden") return false;
      let facing = new DOMMatrix(this.style.transform);
      for (let at = this.parent; at?.style.transformStyle === "preserve-3d"; at = at.parent) {
        facing = new DOMMatrix(at.style.transform).multiply(facing);
      }
      return facing.m33 < 0;
    }
    /** Off screen, a lazily rendered box has a stand-in height, and grows when it is scrolled to. */
    lazyArea() {
      const { box } = this;
      const start = { left: box.left, right: box.right, top: box.top - 1, bottom: box.bottom + 1 };
      if (!overlaps(start, this.outer, 0, 0)) return NOWHERE;
      const { style } = this;
      const limit = style.maxHeight === "none" ? Infinity : box.top + parseFloat(style.maxHeight);
      const across = style.overflowX === "auto" || style.overflowX === "scroll";
      const down = style.overflowY === "auto" || style.overflowY === "scroll";
      if (down && box.height > 0) {
        const pane = paneArea(this.element, style, this.outer, true);
        return { ...pane, bottom: Infinity, right: across ? Infinity : pane.right };
      }
      const sized = String(this.element.computedStyleMap().get("height")) !== "auto";
      return {
        left: Math.max(box.left, this.outer.left),
        right: Math.min(box.right, this.outer.right),
        top: Math.max(box.top, this.outer.top),
        bottom: sized ? box.bottom : limit
      };
    }
  };
  function lookIn(parent, element, tag) {
    const known3 = looks();
    let look = known3.get(element);
    if (!look) known3.set(element, look = new Look(element, tag, parent));
    return look;
  }
  function lookOf(element) {
    const known3 = looks();
    let look = known3.get(element);
    if (look) return look;
    const above2 = [];
    for (let at = flatParent(element); at && !(look = known3.get(at)); at = flatParent(at))
      above2.push(at);
    for (const at of above2.reverse()) known3.set(at, look = new Look(at, tagOf(at), look ?? null));
    known3.set(element, look = new Look(element, tagOf(element), look ?? null));
    return look;
  }
  var PARKED = 3e3;
  var BLURRED = 4;
  var HOLDERS = [
    "transform",
    "translate",
    "rotate",
    "scale",
    "perspective",
    "filter",
    "backdrop-filter"
  ];
  var looks = perPass(() => /* @__PURE__ */ new Map());
  var page = perPass(() => {
    const owner = viewportOwner();
    return { owner, area: pageArea(owner) };
  });
  function filterOpacity(filter) {
    let opacity = 1;
    for (const [, name, amount] of filter.matchAll(/(opacity|blur|contrast)\(([\d.e-]+)/g)) {
      if (name === "blur") opacity *= Number(amount) >= BLURRED ? 0 : 1;
      else opacity *= Math.min(1, Number(amount));
    }
    return opacity;
  }
  function masksAll(mask) {
    return !mask.includes("url(") && colorsIn(mask).every((color) => color[3] < FAINTEST2);
  }

  // extension/page/read/fields.ts
  var SECRET_FIELD = "[secret field]";
  function isField2(element) {
    return element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement || element instanceof HTMLSelectElement;
  }
  function captionOf2(field) {
    if (!(field instanceof HTMLInputElement) || !Object.hasOwn(CAPTIONS, field.type)) return null;
    return field.hasAttribute("value") ? unmarked(field.value) : CAPTIONS[field.type] ?? "";
  }
  function stateOf2(field, max) {
    if (isSecretField(field)) return SECRET_FIELD;
    watchField(field);
    if (field instanceof HTMLSelectElement && (field.multiple || field.size > 1))
      return listBox(field, max);
    const value = valueOf2(field, max);
    const hint = value === "" && "placeholder" in field ? unmarked(field.placeholder) : "";
    return hint === "" || hint.length > MAX_HINT ? `[${value}]` : `[placeholder: ${hint}]`;
  }
  var MAX_HINT = 100;
  var CAPTIONS = {
    submit: "Submit",
    reset: "Reset",
    button: "",
    image: ""
  };
  function valueOf2(field, max) {
    if (field instanceof HTMLSelectElement) {
      const [chosen] = field.selectedOptions;
      return chosen ? labelOf(chosen, max) : "";
    }
    if (field instanceof HTMLInputElement) {
      if (field.type === "checkbox" || field.type === "radio") return field.checked ? "x" : " ";
      if (field.type === "file")
        return unmarked(Array.from(field.files ?? [], (file) => file.name).join(", "));
    }
    return unmarked(field.value.slice(0, max));
  }
  function listBox(list, max) {
    let text = "";
    for (const option of list.options) {
      if (text.length > max) break;
      if (getComputedStyle(option).display === "none") continue;
      text += `${text && "\n"}[${option.selected ? "x" : " "}] ${labelOf(option, max)}`;
    }
    return text;
  }
  function labelOf(option, max) {
    const hidden = isRedacted(option) || [...option.querySelectorAll("*")].some(isRedacted);
    return hidden ? REDACTED : unmarked(option.label.slice(0, max));
  }

  // extension/page/read/layers.ts
  var PICTURES = new Set("img image video canvas iframe embed object use".split(" "));
  function layersBehind(look, ground, where) {
    const x = (where.left + where.right) / 2;
    const y = (where.top + where.bottom) / 2;
    const middle = { left: x - 1, right: x + 1, top: y - 1, bottom: y + 1 };
    const layers = [];
    const add = (style) => {
      const layer = painted(paintOf(style), ground, null);
      if (layer !== ground) layers.push(layer);
    };
    const addPseudos = (element) => {
      for (const pseudo of ["::before", "::after"]) {
        const style = getComputedStyle(element, pseudo);
        if (style.content === "none" || style.display === "none" || style.position === "static")
          continue;
        if (parseFloat(style.height) >= (where.bottom - where.top) / 2 || parseFloat(style.height) >= 12)
          add(style);
      }
    };
    let left = MAX_BOXES;
    for (let at = look, from = null; at && left-- > 0; from = at.element, at = at.parent) {
      addPseudos(at.element);
      if (at.style.boxShadow.includes("inset") && /[1-9]\d+px inset/.test(at.style.boxShadow)) {
        layers.push({ ...ground, colors: colorsIn(at.style.boxShadow) });
      }
      const queue = neighbours(at.element, from);
      for (let element = queue.pop(); element && left-- > 0; element = queue.pop()) {
        const box = cachedBox(element);
        const here = overlaps(box, middle, 1, 1);
        if (!here && box.width > 0 && box.height > 0) continue;
        const style = getComputedStyle(element);
        if (style.display === "none" || Number(style.opacity) < FAINTEST2) continue;
        if (here && style.visibility === "visible") {
          const tag = tagOf(element);
          if (PICTURES.has(tag)) return null;
          if (SVG_SHAPES.has(tag)) {
            const fill2 = svgInk(style, "fill");
            layers.push({ ...ground, colors: ground.colors.map((below) => over(fill2, below)) });
          }
          add(style);
          addPseudos(element);
        }
        queue.push(...neighbours(element, null));
      }
      if (at.traits.paint.color[3] === 1 && contains(at.box, middle, 0)) break;
    }
    return layers;
  }
  var MAX_BOXES = 600;
  var MAX_NEIGHBOURS = 24;
  var SVG_SHAPES = /* @__PURE__ */ new Set(["rect", "circle", "ellipse", "path", "polygon", "polyline"]);
  var boxes = perPass(() => /* @__PURE__ */ new Map());
  function neighbours(parent, around) {
    const found = /* @__PURE__ */ new Set();
    const gather = (start, step) => {
      let left = MAX_NEIGHBOURS;
      for (let node = start; node && left-- > 0; node = step(node, parent)) {
        if (node !== around && isElement(node)) found.add(node);
      }
    };
    gather(flatFirst(parent), flatNext);
    gather(around, flatPrevious);
    gather(around, flatNext);
    return [...found];
  }
  function cachedBox(element) {
    const known3 = boxes();
    let box = known3.get(element);
    if (!box) known3.set(element, box = boxOf(element));
    return box;
  }

  // extension/page/read/overlap.ts
  function underlayAt(look, where) {
    const { positioned } = look;
    if (!positioned?.parent || groundOf(look) !== groundOf(positioned.parent)) return null;
    const { before } = neighboursOf(positioned);
    return before && before.outer === look.inner && contains(before.box, where, 1) ? before : null;
  }
  function isCovered(look, where) {
    const { positioned } = look;
    if (!positioned) return false;
    const { after, last, depth } = neighboursOf(positioned);
    const hides = (cover, level) => cover?.outer === look.inner && contains(cover.box, where, 1) && depthOf(cover) >= level && !isRaised(look, positioned);
    return hides(after, depth) || hides(last, 0) || depth < 0 && isSunk(positioned, where);
  }
  var known2 = perPass(() => /* @__PURE__ */ new Map());
  function neighboursOf(look) {
    let found = known2().get(look);
    if (!found) {
      const related = (name) => Reflect.get(Element.prototype, name, look.element);
      found = {
        before: solid(related("previousElementSibling"), look.parent),
        after: solid(related("nextElementSibling"), look.parent),
        last: solid(related("lastElementChild"), look),
        depth: depthOf(look)
      };
      known2().set(look, found);
    }
    return found;
  }
  function solid(element, parent) {
    if (!element || !parent || getComputedStyle(element).position !== "absolute") return null;
    if (flatParent(element) !== parent.element) return null;
    const look = lookIn(parent, element, tagOf(element));
    const { traits } = look;
    if (look.gone || look.opacity < 1 || !traits.visible) return null;
    const plain = [traits.clipPath, traits.mask, traits.filter, traits.paint.image].every(
      (value) => value === "none"
    );
    const filled = traits.paint.color[3] === 1 && !traits.paint.inText;
    return plain && filled && look.style.mixBlendMode === "normal" ? look : null;
  }
  function depthOf({ style }) {
    return Number(style.zIndex) || 0;
  }
  function isRaised(look, positioned) {
    for (let at = look; at && at !== positioned; at = at.parent)
      if (depthOf(at) > 0) return true;
    return false;
  }
  function isSunk(positioned, where) {
    for (let at = positioned.parent; at && !at.stacks(); at = at.parent) {
      const paints = groundOf(at).owner === at && at.traits.paint.color[3] === 1;
      if (paints && contains(at.box, where, 1)) return true;
    }
    return false;
  }

  // extension/page/read/paint.ts
  function isLegible2(look, where) {
    if (isCovered(look, where)) return false;
    const inSvg = SVG_TEXT.has(look.tag) && look.element instanceof SVGElement;
    const fill2 = inSvg ? svgInk(look.style, "fill") : look.traits.ink;
    const ground = groundAt(look, where, fill2);
    if (shows(fill2, ground, look)) return true;
    if (ground.inks.some((ink) => shows(ink, ground, look))) return true;
    const inks = [fill2, ...inSvg ? [svgInk(look.style, "stroke")] : outlinesOf(look)];
    if (inks.every((ink) => ink[3] * look.opacity < FAINTEST2)) return false;
    const showsOn = (layer) => inks.some((ink) => shows(ink, layer, look));
    return showsOn(ground) || isBlended(look, ground) || (layersBehind(look, ground, where)?.some(showsOn) ?? true);
  }
  var SVG_TEXT = /* @__PURE__ */ new Set(["text", "tspan", "textPath", "a"]);
  var MAX_DEPTH = 8;
  function shows(ink, ground, look) {
    if (ground.pictured) return ink[3] * look.opacity >= FAINTEST2;
    const seen = filtered(ink, look);
    for (const color of ground.colors) {
      if (standsOut(seen, filtered(color, ground.owner ?? rootFilter(look)), look.opacity))
        return true;
    }
    return false;
  }
  function filtered(color, look) {
    let left = MAX_DEPTH;
    for (let at = look?.filtered; at && left-- > 0; at = at.parent?.filtered)
      color = filterColor(color, at.traits.filter);
    return color;
  }
  function rootFilter(look) {
    let at = look.filtered;
    while (at?.parent) at = at.parent.filtered;
    return at;
  }
  function groundAt(look, where, ink) {
    const underlay = underlayAt(look, where);
    if (underlay) return groundOf(underlay);
    let ground = groundOf(look);
    for (let left = MAX_DEPTH; ground.owner && ground.under && left > 0; left--) {
      if (ground.owner.outer !== look.inner || shows(ink, ground, look) === shows(ink, ground.under, look))
        break;
      if (overlaps(ground.owner.box, where, 1, 2)) break;
      ground = ground.under;
    }
    return ground;
  }
  function outlinesOf({ style, filtered: filtered2 }) {
    const stroked = parseFloat(style.getPropertyValue("-webkit-text-stroke-width")) > 0;
    const stroke = stroked ? style.getPropertyValue("-webkit-text-stroke-color") : "";
    return colorsIn(`${style.textShadow} ${stroke} ${filtered2?.traits.filter ?? ""}`);
  }
  function isBlended(look, { owner }) {
    let left = MAX_DEPTH;
    for (let at = look; at && at !== owner && left-- > 0; at = at.parent) {
      if (/difference|exclusion/.test(at.style.mixBlendMode)) return true;
    }
    return false;
  }

  // extension/page/read/sight.ts
  function isVisible(element) {
    if (!element.isConnected) return false;
    const list = element instanceof HTMLOptionElement ? element.closest("select") : null;
    const top2 = lookOf(list ?? element);
    const byContent = isTextLink(top2);
    const queue = [top2];
    let left = MAX_INSIDE;
    for (let look = queue.pop(); look; look = queue.pop()) {
      if (look.gone) continue;
      if (!byContent && visibleBox(look, 2)) return true;
      for (const child of flatChildren(look.element)) {
        if (left-- <= 0) break;
        if (isElement(child)) queue.push(lookIn(look, child, tagOf(child)));
        else if (isText(child) && /\S/.test(child.data)) {
          if (keptRuns(child, child.data, 0, Math.min(child.length, 200), look).length > 0)
            return true;
        }
      }
      if (byContent && drawsPicture(look) && visibleBox(look, 2)) return true;
    }
    return false;
  }
  function visibleBox(look, size) {
    if (look.gone || !look.traits.visible) return null;
    const { box } = look;
    return overlaps(box, look.outer, size, size) && isRendered(look.element) ? box : null;
  }
  function showsValue(look, box) {
    return parseFloat(look.style.fontSize) >= SMALLEST - 1 && isLegible2(look, box);
  }
  function visibleRuns(node, data, start, end, look) {
    if (look.hides(node) || !look.traits.visible) return [];
    const box = rangeBox(node, start, end, data.length);
    if (!overlaps(box, look.inner, 1, SMALLEST - 1) || isTiny(box, data, start, end, look)) return [];
    if (!isLegible2(look, box)) return [];
    if (contains(look.inner, box, 2)) return [{ start, end, box }];
    return unclipped(node, data, { start, end, box }, look.inner);
  }
  var keptRuns = (node, data, start, end, look) => {
    if (start > 0 || end < data.length) return visibleRuns(node, data, start, end, look);
    let runs = wholeTexts().get(node);
    if (!runs) wholeTexts().set(node, runs = visibleRuns(node, data, start, end, look));
    return runs;
  };
  var wholeTexts = perPass(() => /* @__PURE__ */ new Map());
  var MAX_INSIDE = 50;
  var SMALLEST = 5;
  var MAX_PROBES = 400;
  function isTextLink({ tag, traits, element }) {
    if (tag !== "a" || traits.position === "absolute" || element.childElementCount > 4) return false;
    return /\S/.test(element.textContent);
  }
  function drawsPicture({ tag, traits, element }) {
    if (PICTURES.has(tag) || tag === "svg" || traits.paint.image !== "none" || traits.mask !== "none")
      return true;
    return ["::before", "::after"].some((part) => getComputedStyle(element, part).content !== "none");
  }
  var range;
  function rangeBox(node, start, end, length2) {
    range ??= new Range();
    if (start === 0 && end === length2) {
      range.selectNodeContents(node);
    } else {
      range.setStart(node, start);
      range.setEnd(node, end);
    }
    const { left, top: top2, right, bottom } = range.getBoundingClientRect();
    return { left, top: top2, right, bottom };
  }
  function isTiny(box, data, start, end, look) {
    const width = box.right - box.left;
    const height = box.bottom - box.top;
    if (height < SMALLEST) return true;
    const room = width * height;
    if (room < (end - start) * 12 && room < data.slice(start, end).replace(/[\s\p{M}\p{Cf}]/gu, "").length * 12)
      return true;
    if (height < 24 && (end - start < 40 || width > (end - start) * 3)) return false;
    if (parseFloat(look.style.fontSize) < SMALLEST - 1 && !(look.element instanceof SVGElement))
      return true;
    const lines = range?.getClientRects();
    return lines !== void 0 && lines.length > 1 && (lines[0]?.height ?? 0) < SMALLEST;
  }
  function unclipped(node, data, whole, area) {
    const runs = [];
    const pending = [whole];
    let probes = MAX_PROBES;
    for (let run2 = pending.pop(); run2; run2 = pending.pop()) {
      const { start, end, box } = run2;
      const middle = contains(area, box, 2) ? null : breakNear(data, start, end);
      if (!overlaps(box, area, 1, SMALLEST - 1)) continue;
      if (middle === null) {
        const last = runs.at(-1);
        if (last && data.slice(last.end, start).trim() === "") last.end = end;
        else runs.push(run2);
      } else if ((probes -= 2) > 0) {
        pending.push(
          { start: middle, end, box: rangeBox(node, middle, end, data.length) },
          { start, end: middle, box: rangeBox(node, start, middle, data.length) }
        );
      }
    }
    return runs;
  }
  function breakNear(data, start, end) {
    const middle = start + end >> 1;
    let inNumber = null;
    for (let step = 0; step < LONGEST_WORD; step++) {
      const at = step % 2 === 0 ? middle + step / 2 : middle - (step + 1) / 2;
      if (step > end - start) break;
      if (at <= start || at >= end) continue;
      if (UNSPACED.test(data.charAt(at))) return at;
      if (!/^\s\S/.test(data.slice(at - 1, at + 1))) continue;
      const digitBefore = /\d/.test(data.slice(Math.max(0, at - 12), at));
      if (!digitBefore || !/^[A-Z]{0,4}[\d ]/.test(data.slice(at, at + 5))) return at;
      inNumber ??= at;
    }
    if (end - start <= LONGEST_NUMBER) return null;
    return inNumber ?? (end - start > LONGEST_WORD ? middle : null);
  }
  var UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]/u;
  var LONGEST_NUMBER = 200;
  var LONGEST_WORD = 4096;

  // extension/page/read/frames.ts
  var FRAME_TAGS = /* @__PURE__ */ new Set(["iframe", "frame", "object", "embed"]);
  var MAX_SLOTS = 1e3;
  function layout() {
    const slots = [];
    const deadline = performance.now() + SEARCH_MS;
    const roots2 = [document];
    for (let root = roots2.pop(); root; root = roots2.pop()) {
      const elements2 = root.querySelectorAll(FRAMES_AND_HOSTS);
      for (let index = 0; index < elements2.length && slots.length < MAX_SLOTS; index++) {
        const element = elements2[index];
        const tag = tagOf(element);
        if (FRAME_TAGS.has(tag)) {
          const slot = slotOf(element, isRedacted(element) ? null : lookOf(element), 0);
          if (slot) slots.push(slot);
        } else if (index % 256 !== 0 || performance.now() < deadline) {
          const shadow = shadowRootOf(element, tag);
          if (shadow) roots2.push(shadow);
        } else {
          break;
        }
      }
    }
    return { place: ownPlace(), slots, unplaced: slots.filter(({ place }) => place === null).length };
  }
  function childlessLayout() {
    return { place: ownPlace(), slots: [], unplaced: 0 };
  }
  function layoutOfRead(slots) {
    if (!slots.some(({ place, visible }) => place === null && visible)) {
      return { place: ownPlace(), slots, unplaced: 0 };
    }
    const rival = ({ place, visible }) => place === null && !visible;
    const whole = layout();
    return {
      ...whole,
      slots: [...slots.filter((slot) => !rival(slot)), ...whole.slots.filter(rival)]
    };
  }
  function slotOf(element, look, at) {
    const window2 = "contentWindow" in element ? element.contentWindow : null;
    if (!window2 && !(element instanceof HTMLEmbedElement)) return null;
    const box = look && visibleBox(look, SMALLEST2);
    const place = box && isObscure(look, box) ? NO_PLACE : window2 && places2().get(window2);
    return { place: place ?? null, src: sourceOf(element), visible: box !== null, at };
  }
  function ownPlace() {
    if (window.parent === window) return null;
    for (let index = 0; index < window.parent.length; index++) {
      if (window.parent[index] === window) return index;
    }
    return null;
  }
  var FRAMES_AND_HOSTS = ":not(td, tr, a, li, button, code, path, svg, img, b, i, br, input, option)";
  var SEARCH_MS = 1e3;
  var MAX_URL = 2e4;
  var SMALLEST2 = 10;
  var NO_PLACE = 2 ** 32 - 1;
  var places2 = perPass(() => {
    const known3 = /* @__PURE__ */ new Map();
    for (let index = 0; index < window.length; index++) known3.set(window[index], index);
    return known3;
  });
  function isObscure({ element, opacity }, box) {
    return opacity < 0.2 || box.width < element.clientWidth * 0.3 || box.height < element.clientHeight * 0.3;
  }
  function sourceOf(element) {
    if (element instanceof HTMLIFrameElement && element.hasAttribute("srcdoc")) return "about:srcdoc";
    const url = element instanceof HTMLObjectElement ? element.data : element.src;
    return url.slice(0, MAX_URL) || "about:blank";
  }

  // extension/page/read/structure.ts
  var Structure = class {
    constructor(out) {
      this.out = out;
    }
    out;
    headings = [];
    /** The next number of each open list, or null for bullets. */
    lists = [];
    row = null;
    /** By row group: for each column, how many more rows its last cell covers. */
    spans = /* @__PURE__ */ new Map();
    inCode = false;
    inHeading = false;
    /** Null for an element that gets no markup. */
    open(look) {
      if (this.inCode) return null;
      const role = attributeOf(look.element, "role") ?? look.tag;
      switch (KINDS.get(role) ?? (role === "presentation" || role === "none" ? void 0 : KINDS.get(look.tag))) {
        case "heading":
          return this.inHeading ? null : this.heading(look);
        case "list":
          return this.list(look);
        case "item":
          return this.item(look);
        case "row":
          return this.tableRow(look);
        case "cell":
          return this.cell(look);
        case "code":
          return this.code();
        case "raised":
          return this.out.inNumber ? this.raised() : null;
        case void 0:
          return null;
      }
    }
    heading({ element, tag }) {
      const { out } = this;
      const stated = Number(attributeOf(element, "aria-level") ?? /^h(\d)$/.exec(tag)?.[1]);
      const level = stated >= 1 ? Math.min(Math.floor(stated), 6) : 2;
      const mark = out.mark();
      out.lead(6 /* Paragraph */, `${"#".repeat(level)} `);
      const span = out.open();
      this.inHeading = true;
      return () => {
        this.inHeading = false;
        out.close(span);
        if (!out.cancel(mark) && this.headings.length < MAX_HEADINGS)
          this.headings.push({ level, ...span });
        out.gap(5 /* Line */);
      };
    }
    list({ element }) {
      const ordered = element instanceof HTMLOListElement;
      const counted = ordered && element.reversed && !element.hasAttribute("start");
      this.lists.push(ordered ? counted ? element.childElementCount : element.start : null);
      this.out.gap(4 /* Block */);
      return () => {
        this.lists.pop();
        this.out.gap(4 /* Block */);
      };
    }
    item({ element, display, parent }) {
      if (display === "inline") return null;
      const { out, lists } = this;
      let number = lists.at(-1) ?? null;
      if (number !== null) {
        if (element instanceof HTMLLIElement && element.hasAttribute("value")) number = element.value;
        const reversed = parent?.element instanceof HTMLOListElement && parent.element.reversed;
        lists[lists.length - 1] = number + (reversed ? -1 : 1);
      }
      const mark = out.mark();
      const indent = out.prefix === "" ? "  ".repeat(Math.min(Math.max(lists.length - 1, 0), MAX_INDENT)) : "";
      if (out.prefix.length < MAX_PREFIX)
        out.lead(5 /* Line */, `${indent}${number === null ? "-" : `${number}.`} `);
      return () => {
        out.cancel(mark);
        out.gap(5 /* Line */);
      };
    }
    tableRow({ element, parent }) {
      const { out, row: outer } = this;
      out.gap(5 /* Line */);
      const mark = out.mark();
      const spans = (this.spans.get(parent) ?? []).map((rows2) => rows2 - 1);
      this.spans.set(parent, spans);
      const layout2 = element instanceof HTMLTableRowElement && (element.childElementCount < 2 && !spans.some((rows2) => rows2 > 0) || isPresentational(element));
      this.row = layout2 ? null : { start: mark.length, cells: 0, column: 0, owed: 0, spans };
      return (cut2) => {
        const cells = this.row?.cells ?? 0;
        this.row = outer;
        if (!out.cancel(mark) && cells > 0 && !cut2)
          out.trail(out.prefix === "" ? " |" : ` ${out.prefix}|`);
        out.gap(5 /* Line */);
      };
    }
    /** The columns that an earlier cell covers are left empty, so that each stays under its heading. */
    cell({ element }) {
      const { out, row } = this;
      if (!row) return null;
      for (; (row.spans[row.column] ?? 0) > 0; row.column++) row.owed++;
      if (out.prefix.length < MAX_PREFIX)
        out.lead(out.text.length > row.start ? 3 /* Space */ : 5 /* Line */, "| ".repeat(row.owed + 1));
      const { colSpan, rowSpan } = element instanceof Cell ? element : { colSpan: 1, rowSpan: 1 };
      const columns = Math.min(colSpan, MAX_SPAN);
      if (rowSpan > 1) {
        for (let at = row.column; at < Math.min(row.column + columns, MAX_SPAN); at++)
          row.spans[at] = rowSpan;
      }
      row.cells++;
      row.column += columns;
      row.owed = columns - 1;
      return ignore;
    }
    /** Or 10⁶ would read as 106. */
    raised() {
      const { out } = this;
      const mark = out.mark();
      out.lead(0 /* None */, "^");
      return () => {
        out.cancel(mark);
        out.gap(1 /* Inline */);
      };
    }
    code() {
      const { out } = this;
      const mark = out.mark();
      out.lead(5 /* Line */, out.prefix === "" ? "```\n" : "\n```\n");
      this.inCode = true;
      return (cut2) => {
        this.inCode = false;
        if (!out.cancel(mark) && !cut2) out.trail("\n```");
        out.gap(5 /* Line */);
      };
    }
  };
  var MAX_HEADINGS = 2e4;
  var MAX_INDENT = 8;
  var MAX_PREFIX = 200;
  var MAX_SPAN = 50;
  var Cell = HTMLTableCellElement;
  var KINDS = new Map(
    [
      ["heading", "h1 h2 h3 h4 h5 h6 heading"],
      ["list", "ul ol list"],
      ["item", "li listitem"],
      ["row", "tr row"],
      ["cell", "td th cell gridcell columnheader rowheader"],
      ["code", "pre"],
      ["raised", "sup"]
    ].flatMap(([kind, names2]) => names2.split(" ").map((name) => [name, kind]))
  );
  function isPresentational(row) {
    const role = row.closest("table")?.getAttribute("role");
    return role === "presentation" || role === "none";
  }
  function ignore() {
  }

  // extension/page/read/walk.ts
  var Walk = class {
    constructor(options) {
      this.options = options;
      this.budget = options.budget;
      this.deadline = performance.now() + options.timeMs;
    }
    options;
    out = new Writer();
    structure = new Structure(this.out);
    slots = [];
    /** Pieces of text left out because no person could see them. */
    hidden = 0;
    /** The last element that the walk came to. */
    reached = null;
    budget;
    deadline;
    steps = 0;
    stopped = false;
    /** Where to start in the next text node. */
    skipped = 0;
    /** Walks the node and what is inside it. False if it stopped early. */
    within(node) {
      const parent = flatParent(node);
      if (parent && isRedacted(parent)) {
        this.out.write(REDACTED, null);
        return true;
      }
      if (parent && insideSecret(parent)) return true;
      return this.run(node, parent && lookOf(parent), false);
    }
    /**
     * Walks from the node, or from the last `tail` units of a text, to the end of the document.
     * Nothing around the node may be redacted.
     */
    from(node, tail) {
      const parent = flatParent(node);
      if (isText(node)) this.skipped = Math.max(0, node.length - tail);
      return this.run(node, parent && lookOf(parent), true);
    }
    run(first, around, onward) {
      const open = [];
      let parent = around;
      let node = first;
      while (!this.mustStop()) {
        let done;
        if (node === null) {
          if (!parent) return true;
          const close = open.pop();
          if (close) close(false);
          else this.edge(parent);
          done = parent.element;
          parent = parent.parent;
        } else {
          done = node;
          if (isElement(node)) {
            const look = this.enter(node, parent, open);
            if (look) {
              parent = look;
              node = this.isLeaf(look) ? null : flatFirst(node, look.tag);
              continue;
            }
          } else if (parent && isText(node)) {
            this.text(node, parent);
          }
        }
        if (!parent || done === first && !onward) return !this.stopped;
        node = flatNext(done, parent.element);
      }
      for (const close of open.reverse()) close?.(true);
      return false;
    }
    mustStop() {
      this.stopped ||= this.out.text.length > this.budget || ++this.steps % 32 === 0 && performance.now() > this.deadline;
      return this.stopped;
    }
    /** Opens an element, or returns null for one that shows nothing. */
    enter(element, parent, open) {
      const tag = tagOf(element);
      if (SILENT.has(tag)) return null;
      this.reached = element;
      const look = this.options.once ? new Look(element, tag, parent) : lookIn(parent, element, tag);
      if (look.gone) {
        this.skip(element);
        return null;
      }
      const inner = this.options.formatted ? this.structure.open(look) : null;
      if (!inner) this.edge(look);
      const outer = this.options.onElement?.(look);
      open.push(
        outer ? (cut2) => {
          outer(cut2);
          if (inner) inner(cut2);
          else this.edge(look);
        } : inner
      );
      return look;
    }
    edge({ display, tag }) {
      if (display === "inline" || display === "contents" || display.startsWith("ruby")) {
        this.out.gap(tag === "img" || tag === "svg" ? 2 /* Box */ : 1 /* Inline */);
      } else {
        this.out.gap(display.startsWith("inline") || display === "math" ? 2 /* Box */ : 4 /* Block */);
      }
    }
    /** Writes an element whose children are not walked. False for any other. */
    isLeaf(look) {
      const { element, tag } = look;
      if (matchesRule(element)) {
        if (look.display === "contents" || isVisible(element)) this.out.write(REDACTED, null);
        this.hiddenFrames(element);
      } else if (!LEAVES.has(tag)) {
        if (attributeOf(element, "contenteditable") === null || !isSecretField(element)) return false;
        if (this.options.formatted && visibleBox(look, 2)) this.out.write(SECRET_FIELD, null);
      } else if (tag === "br") {
        this.out.newline();
      } else if (isField2(element)) {
        this.field(element, look);
      } else if (FRAME_TAGS.has(tag)) {
        return this.frame(element, look);
      }
      return true;
    }
    field(field, look) {
      const caption = captionOf2(field);
      if (caption === null && !this.options.formatted) return;
      const box = visibleBox(look, 4);
      const ticked = field.type === "checkbox" || field.type === "radio";
      if (box && (ticked || showsValue(look, box))) {
        this.out.gap(3 /* Space */);
        const state = caption ?? stateOf2(field, this.budget + 1);
        const group = field instanceof HTMLInputElement && /^\[([A-Z]{0,4}\d{1,6})\]$/.exec(state)?.[1];
        if (group) this.out.writeGroup(group, box);
        else this.out.write(state, null);
        this.out.gap(3 /* Space */);
      } else if (!ticked && !isSecretField(field) && field.value !== "") {
        this.hidden++;
      }
    }
    frame(element, look) {
      const slot = slotOf(element, look, this.out.text.length);
      if (slot && this.slots.length < MAX_SLOTS) this.slots.push(slot);
      if (slot?.visible) this.out.gap(5 /* Line */);
      return slot !== null || !(element instanceof HTMLObjectElement);
    }
    text(node, look) {
      const { data } = node;
      const first = this.skipped;
      this.skipped = 0;
      if (!/[^ \t\n\r\f]/.test(data)) {
        if (data.includes("\n") || data.length > 1 ? look.traits.keepsSpace : false)
          this.spaced(data.slice(0, 200), null);
        else if (data !== "") this.out.gap(3 /* Space */);
        return;
      }
      const runsOf = this.options.once ? visibleRuns : keptRuns;
      let lost = false;
      for (let start = first, size = FIRST_PIECE; start < data.length; size *= 2) {
        if (start > first && (this.out.text.length > this.budget || performance.now() > this.deadline)) {
          this.stopped = true;
          break;
        }
        const end = pieceEnd(data, start + size);
        let at = start;
        for (const run2 of runsOf(node, data, start, end, look)) {
          if (/\S/.test(data.slice(at, run2.start))) lost = this.elide();
          this.piece(data.slice(run2.start, run2.end), look, run2.box);
          at = run2.end;
        }
        if (at < end && /\S/.test(data.slice(at, end))) lost = at > start ? this.elide() : true;
        start = end;
      }
      if (lost) this.hidden++;
    }
    /** Shows where part of a text is clipped away. */
    elide() {
      this.out.write("\u2026", null);
      this.out.gap(3 /* Space */);
      return true;
    }
    piece(raw, look, box) {
      const { out } = this;
      let text = unmarked(raw);
      if (look.traits.masked) text = "\u2022\u2022\u2022";
      if (/[\t\n\r\f]| {2}/.test(text)) {
        if (look.traits.keepsSpace) {
          this.spaced(text, box);
          return;
        }
        text = text.replace(/[ \t\n\r\f]+/g, " ");
      }
      const [leads, trails] = [text.startsWith(" "), text.endsWith(" ")];
      if (leads) out.gap(3 /* Space */);
      out.write(leads || trails ? text.slice(Number(leads), trails ? -1 : void 0) : text, box);
      if (trails) out.gap(3 /* Space */);
    }
    /** Text whose spacing is kept. A final line break is owed, so that it merges with a block's. */
    spaced(text, box) {
      const breaks = text.endsWith("\n");
      if (text === "\n") this.out.newline();
      else this.out.write(breaks ? text.slice(0, -1) : text, text.includes("\n") ? null : box);
      if (breaks && text !== "\n") this.out.newline();
    }
    /** Counts a hidden subtree once, if there is text near its start. */
    skip(element) {
      if (!this.options.once) return;
      let left = MAX_PEEK;
      for (const node of flatDescendants(element)) {
        if (left-- === 0) break;
        if (isText(node) && /\S/.test(node.data) && !SILENT.has(node.parentElement?.localName ?? "")) {
          this.hidden++;
          break;
        }
      }
      this.hiddenFrames(element);
    }
    hiddenFrames(element) {
      if (FRAME_TAGS.has(tagOf(element))) this.frame(element, null);
      else if (window.length > 0) {
        for (const frame of queryAll(element, "iframe, frame, object")) this.frame(frame, null);
      }
    }
  };
  function insideSecret(element) {
    const region = Element.prototype.closest.call(element, "[contenteditable], textarea, select");
    return region !== null && isSecretField(region);
  }
  var FIRST_PIECE = 16384;
  var MAX_PEEK = 100;
  var SILENT = new Set(
    "head script style template noscript link meta title desc metadata defs symbol clipPath mask pattern marker".split(
      " "
    )
  );
  var LEAVES = /* @__PURE__ */ new Set([
    ...FRAME_TAGS,
    ..."br input textarea select canvas video audio progress meter".split(" ")
  ]);
  function pieceEnd(data, wanted) {
    if (wanted >= data.length) return data.length;
    return (data.charCodeAt(wanted) & 64512) === 56320 ? wanted + 1 : wanted;
  }

  // extension/page/read/excerpt.ts
  function visibleText(node, max) {
    return textOf(node, max, false);
  }
  function formattedText(node, max) {
    return textOf(node, max, true);
  }
  function excerptOf(element, text, max) {
    const shown2 = cut(text, max);
    const rest = text.slice(shown2.length);
    const { before, after } = text === "" || isRedacted(element) ? NOTHING : sidesOf(element, text);
    return {
      before: before.slice(-SIDE).toWellFormed(),
      text: shown2,
      after: cut(rest.slice(0, SIDE + 1) + after, SIDE)
    };
  }
  function excerptInPlaceOf(element, text) {
    const { all: all2 = "", start = 0, end = 0 } = usualAround(element) ?? {};
    const before = `${all2.slice(0, start)} `.slice(-SIDE).toWellFormed();
    return { before, text, after: cut(` ${all2.slice(end)}`, SIDE) };
  }
  function cut(text, max) {
    if (text.length <= max) return text;
    return text.slice(0, (text.charCodeAt(max) & 64512) === 56320 ? max - 1 : max);
  }
  var SIDE = 200;
  var USUAL = 600;
  var NOTHING = { before: "", after: "" };
  var MAX_BACK = 300;
  var TAIL = 1e3;
  var MAX_AROUND = 1e6;
  var TIME_MS = 1e3;
  function textOf(node, max, formatted) {
    if (!node.isConnected) return "";
    const root = node instanceof ShadowRoot ? node.host : node instanceof Document ? node.documentElement : node;
    const walk = new Walk({ budget: max, formatted, timeMs: TIME_MS });
    walk.within(root);
    return cut(walk.out.text, max);
  }
  function sidesOf(element, text) {
    if (!element.isConnected || lookOf(element).gone || insideSecret(element)) return NOTHING;
    const around = text.length <= USUAL ? usualAround(element) : aroundOf(element, text.length);
    if (!around) return NOTHING;
    const { all: all2, start, end } = around;
    const inside = all2.slice(start, end);
    const at = inside.replace(/\s/g, " ").indexOf(text.replace(/\s/g, " "));
    if (at >= 0)
      return { before: all2.slice(0, start + at), after: all2.slice(start + at + text.length) };
    const joint = inside.replace(/\s/g, "") === text.replace(/\s/g, "") ? "" : " ";
    return { before: all2.slice(0, start) + joint, after: joint + all2.slice(end) };
  }
  var usualAround = memoized((element) => aroundOf(element, USUAL));
  function aroundOf(element, length2) {
    const near = walkAround(element, length2, SIDE * 1.5);
    return near && near.start < SIDE && !near.exhausted ? walkAround(element, length2, Infinity) : near;
  }
  function walkAround(element, length2, back) {
    const own = {};
    const walk = new Walk({
      budget: MAX_AROUND,
      formatted: true,
      timeMs: TIME_MS,
      onElement(look) {
        if (look.element !== element) return null;
        const span = own.span = walk.out.open();
        walk.budget = walk.out.text.length + length2 + 4 * SIDE;
        return () => {
          walk.out.close(span);
          walk.budget = walk.out.text.length + SIDE;
        };
      }
    });
    const { node, exhausted } = earlier(element, back);
    walk.from(node, TAIL);
    if (!own.span) return null;
    const { start, end } = own.span;
    return { all: walk.out.text, start: start < 0 ? end : start, end, exhausted };
  }
  function earlier(element, wanted) {
    let node = element;
    let parent = flatParent(node);
    let length2 = 0;
    for (let left = MAX_BACK; parent && length2 < wanted && left > 0; left--) {
      let previous = flatPrevious(node, parent);
      if (!previous) {
        node = parent;
        parent = flatParent(node);
        continue;
      }
      for (let last; isElement(previous) && canEnter(previous) && (last = flatLast(previous)); previous = last) {
        parent = previous;
      }
      node = previous;
      if (isText(node)) length2 += node.data.slice(-TAIL).trim().length;
    }
    return { node, exhausted: length2 < wanted };
  }
  function canEnter(element) {
    const { gone, tag } = lookOf(element);
    return !gone && !CLOSED.has(tag) && !matchesRule(element) && !insideSecret(element);
  }
  var CLOSED = new Set(
    "script style noscript textarea select svg canvas video audio object iframe".split(" ")
  );

  // extension/page/read/content.ts
  function read(budget, withLinks, timeMs) {
    const current = revision();
    const links = new Links();
    const walk = new Walk({
      budget,
      formatted: true,
      once: true,
      timeMs,
      onElement: withLinks ? (look) => links.open(look, walk) : void 0
    });
    const root = document.documentElement;
    const finished = !root || walk.within(root);
    const text = cut(walk.out.text, budget + 1 + SLACK);
    const complete = finished && text.length === walk.out.text.length;
    const clamp = (spans) => spans.filter(({ start }) => start <= text.length).map((span) => ({ ...span, end: Math.min(span.end, text.length) }));
    return {
      revision: current,
      layout: layoutOfRead(walk.slots.filter(({ at }) => at <= text.length)),
      language: unmarked(cut((root && attributeOf(root, "lang")) ?? "", MAX_LANGUAGE)),
      description: description(),
      text,
      complete,
      estimate: complete ? text.length : estimate(text.length, walk.reached),
      headings: clamp(walk.structure.headings),
      links: clamp(links.found),
      hidden: walk.hidden,
      sparse: complete ? sparse(text) : null
    };
  }
  var SLACK = 1e3;
  var MAX_LANGUAGE = 100;
  var MAX_DESCRIPTION = 5e3;
  var MAX_LINKS = 2e4;
  var MAX_HREF = 2e4;
  var MAX_HREFS = 4e6;
  var LITTLE_TEXT = 200;
  var Links = class {
    found = [];
    size = 0;
    open({ element, tag }, { out }) {
      if (tag !== "a" || this.found.length >= MAX_LINKS || this.size > MAX_HREFS) return null;
      const href = hrefOf2(element);
      if (href === "" || href.length > MAX_HREF || href.startsWith("javascript:") || matchesRule(element))
        return null;
      const span = out.open();
      return (stopped) => {
        out.close(span);
        const empty = span.start < 0;
        if (empty && (stopped || !isVisible(element))) return;
        const label = empty ? nameOf(element) : null;
        this.size += href.length;
        this.found.push({ start: empty ? span.end : span.start, end: span.end, href, label });
      };
    }
  };
  function hrefOf2(element) {
    if (element instanceof HTMLAnchorElement) return unmarked(element.href);
    if (!(element instanceof SVGAElement) || element.href.baseVal === "") return "";
    try {
      return new URL(element.href.baseVal, element.baseURI).href;
    } catch {
      return "";
    }
  }
  function description() {
    const meta = metaOf('[name="description" i]') ?? metaOf('[property="og:description"]');
    if (!meta) return "";
    return isRedacted(meta) ? REDACTED : unmarked(cut(meta.getAttribute("content") ?? "", MAX_DESCRIPTION));
  }
  function estimate(length2, reached) {
    const height = document.scrollingElement?.scrollHeight ?? 0;
    const depth = reached ? boxOf(reached).top + scrollY : 0;
    const guess = depth > 0 && depth < height ? length2 * height / depth : length2 * 2;
    return Math.min(Math.max(Math.round(guess), length2 + 1), 2 ** 31);
  }
  function sparse(text) {
    const type2 = document.contentType;
    if (type2 === "application/pdf") return "pdf";
    if (/^(?:image|video|audio)\//.test(type2) && type2 !== "image/svg+xml") return "media";
    if (document.readyState === "loading") return "loading";
    if (text.length < LITTLE_TEXT * 10 && fillsView("canvas")) return "canvas";
    if (text.length >= LITTLE_TEXT) return null;
    if (fillsView('[type="application/pdf"], iframe[src$=".pdf" i]')) return "pdf";
    if (fillsView("video, img")) return "media";
    return document.readyState === "complete" ? null : "loading";
  }
  function fillsView(selector) {
    const view = viewportArea();
    return [...document.querySelectorAll(selector)].slice(0, 100).some(
      (element) => overlaps(boxOf(element), view, view.right * 0.4, view.bottom * 0.4) && isVisible(element)
    );
  }

  // extension/page/read/index.ts
  function beginPass(hide) {
    resetCaches();
    setRules(hide);
    notePasswords();
  }
  function resetCaches() {
    forgetPass();
    settleMotion(document);
  }

  // extension/page/elements/dom.ts
  function attribute(element, name) {
    return Element.prototype.getAttribute.call(element, name);
  }
  function matches2(element, css2) {
    return Element.prototype.matches.call(element, css2);
  }
  function queryAll2(element, css2) {
    return [...Element.prototype.querySelectorAll.call(element, css2)];
  }
  function rootOf(node) {
    const root = Node.prototype.getRootNode.call(node);
    return root instanceof ShadowRoot ? root : document;
  }
  function builtIn(element, key) {
    if (!(element instanceof HTMLFormElement)) return element[key];
    return Reflect.get(HTMLFormElement.prototype, key, element);
  }
  function isRendered2(element) {
    return Element.prototype.checkVisibility.call(element, { checkVisibilityCSS: true });
  }
  function boxOf2(element) {
    return Element.prototype.getBoundingClientRect.call(element);
  }
  function* lineage(element) {
    for (let at = element; at; at = flatParent(at)) yield at;
  }
  function closest(element, test) {
    for (let at = element; at; at = flatParent(at)) if (test(at)) return at;
    return null;
  }
  function isWithin(element, container) {
    return closest(element, (at) => at === container) !== null;
  }
  function* descendants(top2, skips) {
    const open = [flatChildren(top2)[Symbol.iterator]()];
    for (let level = open.at(-1); level; level = open.at(-1)) {
      const next = level.next();
      if (next.done) open.pop();
      else if (next.value instanceof Element && !skips?.(next.value)) {
        yield next.value;
        open.push(flatChildren(next.value)[Symbol.iterator]());
      }
    }
  }
  function allRoots() {
    const roots2 = [document];
    for (const root of roots2) {
      const walker = document.createTreeWalker(root, NodeFilter.SHOW_ELEMENT);
      while (walker.nextNode()) {
        const shadow = shadowRootOf(walker.currentNode);
        if (shadow) roots2.push(shadow);
      }
    }
    return roots2;
  }
  function referenced(element, name) {
    const ids = attribute(element, name)?.trim().split(/\s+/, 16) ?? [];
    return ids.flatMap((id) => rootOf(element).getElementById(id) ?? []);
  }
  function focusedElement() {
    let focused = document.activeElement ?? document.documentElement;
    for (; ; ) {
      const inner = shadowRootOf(focused)?.activeElement;
      if (!inner) return focused;
      focused = inner;
    }
  }
  function isPage(element) {
    return element instanceof HTMLBodyElement || element instanceof HTMLHtmlElement;
  }

  // extension/page/act/events.ts
  var BUBBLING = { bubbles: true, cancelable: true, composed: true };
  var KEY_CODES = new Map(
    Object.entries({
      Backspace: 8,
      Tab: 9,
      Enter: 13,
      Shift: 16,
      Control: 17,
      Alt: 18,
      Escape: 27,
      PageUp: 33,
      PageDown: 34,
      End: 35,
      Home: 36,
      ArrowLeft: 37,
      ArrowUp: 38,
      ArrowRight: 39,
      ArrowDown: 40,
      Insert: 45,
      Delete: 46,
      Meta: 91,
      ContextMenu: 93
    })
  );
  var PUNCTUATION = [
    [" ", "Space", 32],
    [";:", "Semicolon", 186],
    ["=+", "Equal", 187],
    [",<", "Comma", 188],
    ["-_", "Minus", 189],
    [".>", "Period", 190],
    ["/?", "Slash", 191],
    ["`~", "Backquote", 192],
    ["[{", "BracketLeft", 219],
    ["\\|", "Backslash", 220],
    ["]}", "BracketRight", 221],
    [`'"`, "Quote", 222]
  ];
  var SHIFTED_DIGITS = ")!@#$%^&*(";
  function fire(target, event) {
    return EventTarget.prototype.dispatchEvent.call(target, event);
  }
  function plainKey(key) {
    return { key, ctrl: false, alt: false, shift: false, meta: false };
  }
  function fireKey(target, type2, key) {
    const [code, physical] = placeOf(key.key);
    const charCode = type2 !== "keypress" ? 0 : key.key === "Enter" ? 13 : key.key.codePointAt(0);
    const init = {
      ...BUBBLING,
      view: window,
      key: key.key,
      code,
      charCode,
      keyCode: type2 === "keypress" ? charCode : physical,
      ctrlKey: key.ctrl,
      altKey: key.alt,
      shiftKey: key.shift,
      metaKey: key.meta
    };
    return fire(target, new KeyboardEvent(type2, init));
  }
  function fireBeforeInput(target, inputType, data) {
    return fire(target, new InputEvent("beforeinput", { ...BUBBLING, inputType, data }));
  }
  function fireInput(target, inputType = "", data) {
    fire(target, new InputEvent("input", { ...BUBBLING, cancelable: false, inputType, data }));
  }
  function fireChange(target) {
    fire(target, new Event("change", { bubbles: true }));
  }
  function edit(command, text) {
    return document.execCommand(command, false, text);
  }
  function isCharacter(key) {
    return !/^[A-Z][A-Za-z\d]+$/.test(key);
  }
  function placeOf(key) {
    if (/^F\d+$/.test(key)) return [key, 111 + Number(key.slice(1))];
    if (!isCharacter(key)) return [key, KEY_CODES.get(key) ?? 0];
    if (/^[a-z]$/i.test(key)) return [`Key${key.toUpperCase()}`, key.toUpperCase().charCodeAt(0)];
    const digit = /^\d$/.test(key) ? Number(key) : SHIFTED_DIGITS.indexOf(key);
    if (digit >= 0) return [`Digit${digit}`, 48 + digit];
    const [, code = "", keyCode = 0] = PUNCTUATION.find(([keys]) => keys.includes(key)) ?? [];
    return [code, keyCode];
  }

  // extension/page/act/grip.ts
  var Grip = class {
    /** Fails with `targetChanged` unless the element is still what was decided on. */
    constructor(held, intent, stillPinned) {
      this.held = held;
      this.intent = intent;
      this.stillPinned = stillPinned;
      this.element = this.#checked();
    }
    held;
    intent;
    stillPinned;
    element;
    /** Checks again. The page's handlers run between our events, and may swap anything. */
    confirm(acted) {
      try {
        this.stillPinned();
        this.#checked();
      } catch (error) {
        throw error instanceof PageFault ? new PageFault(error.fault, acted) : error;
      }
    }
    /** Fails once the page has moved. For later steps, which follow changes that we asked for. */
    confirmPage() {
      this.stillPinned();
    }
    /** Takes a new look at the page. False if the element has gone, or the page has moved on. */
    remains() {
      return isPinned(this.stillPinned) && isHere(this.element);
    }
    #checked() {
      const element = elementOf(this.held.handle);
      if (spelled(effectsOf(element, this.intent)) !== spelled(this.held.effects)) {
        throw new PageFault({ type: "targetChanged" });
      }
      return element;
    }
  };
  function refusal(reason, acted = "no", by) {
    return new PageFault({ type: "notActionable", reason, by: by ?? null }, acted);
  }
  function isPinned(stillPinned) {
    try {
      stillPinned();
      return true;
    } catch (error) {
      if (error instanceof PageFault) return false;
      throw error;
    }
  }
  function spelled({ on, activates, destination: destination2 }) {
    const facts = [on, activates].map(
      (each) => each && [each.role, each.name.toWellFormed(), each.secret, each.submits]
    );
    return JSON.stringify([facts, destination2?.url, destination2?.post, destination2?.download]);
  }

  // extension/page/act/wait.ts
  var MUTATIONS2 = { subtree: true, childList: true, attributes: true, characterData: true };
  async function microtasks() {
    for (let step = 0; step < 8; step++) await Promise.resolve();
    resetCaches();
  }
  async function nextTask() {
    const { port1, port2 } = new MessageChannel();
    await new Promise((resolve2) => {
      port1.onmessage = resolve2;
      port2.postMessage(null);
    });
    port1.close();
    resetCaches();
  }
  async function until(look, ms, near = document) {
    const giveUpAt = performance.now() + ms;
    let wake = () => void 0;
    const ring = () => {
      wake();
    };
    const observer = new MutationObserver(ring);
    for (const root of [document, rootOf(near)]) observer.observe(root, MUTATIONS2);
    const timer = setTimeout(ring, ms + 1);
    try {
      for (; ; ) {
        resetCaches();
        const answer2 = look();
        if (answer2) return answer2;
        if (performance.now() >= giveUpAt) return null;
        await new Promise((resolve2) => wake = resolve2);
      }
    } finally {
      observer.disconnect();
      clearTimeout(timer);
    }
  }

  // extension/page/act/editor.ts
  var MAX_EDITED_LINES = 50;
  async function replaceContents(editor, text, confirm) {
    if (isProseMirror(editor) && /^\s*\n\s*$/.test(text)) throw refusal("badValue");
    if (isCodeMirror(editor)) {
      selectAll(editor);
      if (text === "") fireKey(editor, "keydown", plainKey("Backspace"));
      else transfer(editor, "paste", text);
      return;
    }
    if (text === "" || isProseMirror(editor)) {
      clear(editor);
      await microtasks();
      confirm();
    }
    if (text !== "") insert(editor, text);
  }
  function holdsText(editor, text) {
    const plain = (value) => value.replaceAll("\xA0", " ");
    return plain(contentsOf(editor)) === plain(text);
  }
  function contentsOf(editor) {
    const drawn = linesOf(editor).join("\n");
    if (!isCodeMirror(editor) || !editor.querySelector(".cm-gap")) return drawn;
    if (focusedElement() !== editor) return drawn;
    selectAll(editor);
    const whole = transfer(editor, "copy");
    fireKey(editor, "keydown", plainKey("ArrowRight"));
    return whole;
  }
  function holdsSelection(editor) {
    const selection = selectionAround(editor);
    return focusedElement() === editor && editor.contains(selection?.anchorNode ?? null) && editor.contains(selection?.focusNode ?? null);
  }
  function selectionAround(editor) {
    return rootOf(editor).getSelection();
  }
  function clear(editor) {
    selectAll(editor);
    if (contentsOf(editor) === "" && !editor.querySelector("img[src], hr, table")) return;
    if (isProseMirror(editor) && !fireKey(editor, "keydown", plainKey("Backspace"))) return;
    if (fireBeforeInput(editor, "deleteContentBackward") && holdsSelection(editor)) edit("delete");
  }
  function insert(editor, text) {
    const lines = text.split("\n");
    selectContents(editor);
    if (!fireBeforeInput(editor, "insertText", text)) return;
    if (!holdsSelection(editor)) throw refusal("focusLost", "unknown");
    if (lines.length <= (isProseMirror(editor) ? 1 : MAX_EDITED_LINES)) {
      edit("insertText", text);
      return;
    }
    const blocks = document.createDocumentFragment();
    for (const line of lines) {
      const block = blocks.appendChild(document.createElement(isProseMirror(editor) ? "p" : "div"));
      if (!isProseMirror(editor)) block.style.whiteSpace = "pre-wrap";
      block.append(line === "" ? document.createElement("br") : line);
    }
    editor.replaceChildren(blocks);
    const last = editor.lastChild ?? editor;
    selectionAround(editor)?.collapse(last, last.childNodes.length);
    fireInput(editor, "insertText", text);
  }
  function selectAll(editor) {
    if (focusedElement() !== editor) throw refusal("focusLost");
    const modifier = navigator.userAgent.includes("Mac") ? "meta" : "ctrl";
    const asked2 = isCodeMirror(editor) || isProseMirror(editor);
    if (!asked2 || fireKey(editor, "keydown", { ...plainKey("a"), [modifier]: true })) {
      selectContents(editor);
    }
  }
  function selectContents(editor) {
    selectionAround(editor)?.selectAllChildren(editor);
    fire(document, new Event("selectionchange"));
    if (!holdsSelection(editor)) throw refusal("focusLost");
  }
  function transfer(editor, type2, text) {
    const clipboardData = new DataTransfer();
    if (text !== void 0) clipboardData.setData("text/plain", text);
    fire(editor, new ClipboardEvent(type2, { ...BUBBLING, clipboardData }));
    return clipboardData.getData("text/plain");
  }
  function linesOf(editor) {
    const lines = [];
    let open = null;
    const endLine = () => {
      if (open !== null) lines.push(open);
      open = null;
    };
    const visit = (parent) => {
      for (const node of parent.childNodes) {
        if (node instanceof Text) {
          if (node.data !== "") open = (open ?? "") + node.data.replace(/^\ufeff$/, "");
        } else if (node instanceof HTMLBRElement) {
          open ??= "";
          endLine();
        } else if (node instanceof HTMLElement && node.isContentEditable) {
          const isBlock = !getComputedStyle(node).display.startsWith("inline");
          if (isBlock) endLine();
          visit(node);
          if (isBlock) endLine();
        }
      }
    };
    visit(editor);
    open &&= open.replace(/\n$/, "");
    endLine();
    return lines;
  }
  function isProseMirror(editor) {
    return editor.classList.contains("ProseMirror");
  }
  function isCodeMirror(editor) {
    return editor.classList.contains("cm-content");
  }

  // extension/page/act/focus.ts
  var FOCUSABLE = `a[href], area[href], button, input:not([type=hidden i]), select, textarea,
  details > summary, iframe, audio[controls], video[controls], [tabindex]`;
  function moveFocus(to) {
    const from = focusedElement();
    if (from === to && !isPage(from)) return;
    const told = document.hasFocus();
    if (to) callMethod(to, "focus");
    else callMethod(from, "blur");
    const now = focusedElement();
    if (told || now === from) return;
    if (!isPage(from)) announce(from, ["blur", "focusout"], now);
    if (!isPage(now) && now === focusedElement()) announce(now, ["focus", "focusin"], from);
  }
  function focusableAround(element) {
    return closest(element, isFocusable);
  }
  function tabStopAfter(from, backward) {
    const skips = (at) => getComputedStyle(at).display === "none";
    const stops = [...descendants(document.documentElement, skips)].filter(
      (at) => at === from || isFocusable(at) && tabIndexOf(at) >= 0 && isRendered2(at)
    );
    const rank = (at) => tabIndexOf(at) > 0 ? tabIndexOf(at) : 2 ** 31;
    stops.sort((a, b) => rank(a) - rank(b));
    if (backward) stops.reverse();
    const here = isPage(from) ? -1 : stops.indexOf(from);
    const ahead = [...stops.slice(here + 1), ...stops.slice(0, Math.max(here, 0))];
    return ahead.find((at) => !isPage(at) && !isInert(at) && !isPassedRadio(at, from)) ?? null;
  }
  function isFocusable(element) {
    return (matches2(element, FOCUSABLE) || isEditor(element)) && !matches2(element, ":disabled");
  }
  function tabIndexOf(element) {
    if (isEditor(element) && !matches2(element, "[tabindex]")) return 0;
    return builtIn(element, "tabIndex");
  }
  function isPassedRadio(element, from) {
    if (!(element instanceof HTMLInputElement) || element.type !== "radio" || !element.name) {
      return false;
    }
    const inGroup = (other) => other instanceof HTMLInputElement && other.name === element.name && other.form === element.form;
    const checked = [...document.querySelectorAll("input[type=radio i]:checked")].find(inGroup);
    return inGroup(from) || checked !== void 0 && checked !== element;
  }
  function callMethod(element, method) {
    const { prototype } = element instanceof SVGElement ? SVGElement : HTMLElement;
    if (element instanceof SVGElement || element instanceof HTMLElement) {
      prototype[method].call(element, { preventScroll: true });
    }
  }
  function announce(target, [own, bubbling], other) {
    const init = { composed: true, view: window, relatedTarget: isPage(other) ? null : other };
    fire(target, new FocusEvent(own, init));
    fire(target, new FocusEvent(bubbling, { ...init, bubbles: true }));
  }

  // extension/page/agent/markup.ts
  var FORM = "form[data-chatgpt-composer]";
  var MARKUP = {
    composer: ["#prompt-textarea", `${FORM} [data-composer-markdown]`],
    send: ['[data-testid="send-button"], #composer-submit-button', `${FORM} button[type=submit]`],
    stop: ['[data-testid="stop-button"]', `${FORM} button[aria-label="Stop"]`],
    message: ["[data-message-author-role]", "[data-chatgpt-search-unit-key]"],
    answer: [
      '[data-message-author-role="assistant"]',
      '[data-chatgpt-search-unit-key$=":assistant"]'
    ],
    finished: [
      '[data-testid="copy-turn-action-button"]',
      '.turn-action-controls button[aria-label="Copy"]'
    ],
    // The rest are the same in both.
    prose: [".markdown, pre"],
    notice: ['[role="alert"], [role="dialog"], [role="alertdialog"], .text-token-text-error'],
    failed: [
      '[data-testid="regenerate-thread-error-button"], .text-token-text-error, [role="alert"]'
    ],
    signIn: ['[data-testid="login-button"], a[href*="/auth/login"]'],
    challenge: [
      '#challenge-form, #challenge-stage, .cf-turnstile, [src*="challenges.cloudflare.com"]'
    ]
  };
  var WORDING = {
    signIn: /^(log|sign) ?in$/i,
    challenge: /^(just a moment|attention required)/i,
    usageLimit: /\b(reached|hit|exceeded)\b.{0,60}\b(limit|cap)\b|\b(usage (limit|cap)|limit reached|too many requests)\b/i
  };

  // extension/page/agent/page.ts
  function messages() {
    return all("message").filter((message) => !isInside(message.parentElement, "message"));
  }
  function latestAnswer() {
    const last = messages().findLast((message) => message.checkVisibility());
    return last?.matches(css("answer")) ? last : null;
  }
  function composer() {
    const editors = shown("composer").flatMap((part) => [part, ...part.querySelectorAll("*")]);
    return editors.find(isEditor) ?? null;
  }
  function sendButton() {
    return shown("send").find((button) => !button.matches(css("stop"))) ?? null;
  }
  function stateOf3() {
    if (shown("stop").length > 0) return "generating";
    const last = messages().at(-1);
    const follows = (part) => !!last && (last.compareDocumentPosition(part) & Node.DOCUMENT_POSITION_FOLLOWING) !== 0;
    const errors = outsideProse("failed").filter((part) => follows(part) && saysSomething(part));
    const finished = latestAnswer() !== null && outsideProse("finished").some(follows);
    if (finished && !errors.some((error) => last?.contains(error))) return "done";
    if (isLimited()) return "usageLimit";
    if (errors.length > 0) return "failed";
    if (last) return "unknown";
    if (isSignedOut()) return "signedOut";
    if (composer()) return "ready";
    return all("challenge").length > 0 || WORDING.challenge.test(document.title) ? "challenge" : "unknown";
  }
  function isLimited() {
    return outsideProse("notice").some((notice) => WORDING.usageLimit.test(seenText(notice)));
  }
  function isSignedOut() {
    if (location.pathname.startsWith("/auth/") || shown("signIn").length > 0) return true;
    return [...document.querySelectorAll("button")].some(
      (button) => WORDING.signIn.test(button.textContent.trim()) && isVisible(button)
    );
  }
  function saysSomething(part) {
    return isVisible(part) && seenText(part) !== "";
  }
  function shown(part) {
    return all(part).filter((element) => !isInside(element, "message") && isVisible(element));
  }
  function outsideProse(part) {
    return all(part).filter((element) => !isInside(element, "prose", "composer"));
  }
  function isInside(element, ...parts) {
    return element?.closest(parts.map(css).join()) != null;
  }
  function all(part) {
    return [...document.querySelectorAll(css(part))];
  }
  function css(part) {
    return MARKUP[part].join();
  }

  // extension/page/agent/send.ts
  var BUTTON_MS = 5e3;
  var SENT_MS = 1e4;
  async function sendPrompt(given, stillPinned) {
    const button = await compose(given.replace(/\r\n?/g, "\n"), stillPinned).catch(
      (error) => {
        throw error instanceof PageFault ? new PageFault(error.fault, "no") : error;
      }
    );
    fire(button, new PointerEvent("click", { ...BUBBLING, view: window, detail: 1 }));
    const verdict = await until(() => {
      isPinned(stillPinned);
      const state = stateOf3();
      if (state === "generating" || state === "done") return "sent";
      if (state === "unknown") return messages().length > 0 && isEmptied() && "sent";
      return state !== "ready" && "refused";
    }, SENT_MS);
    if (verdict !== "sent") throw refusal("didNotLand", "unknown");
  }
  async function compose(prompt, stillPinned) {
    const editor = composer();
    if (!editor || stateOf3() !== "ready") throw refusal("wrongKind");
    if (prompt.trim() === "") throw refusal("badValue");
    moveFocus(editor);
    await microtasks();
    stillPinned();
    await replaceContents(editor, prompt, stillPinned);
    await nextTask();
    await until(enabledButton, BUTTON_MS);
    stillPinned();
    const button = enabledButton();
    if (!button || composer() !== editor || contentsOf(editor) !== prompt)
      throw refusal("didNotLand");
    return button;
  }
  function enabledButton() {
    const button = sendButton();
    return button && !isDisabled(button) ? button : null;
  }
  function isEmptied() {
    const editor = composer();
    return !editor || contentsOf(editor) === "";
  }

  // extension/page/act/reach.ts
  var FRACTIONS = [0.5, 0.15, 0.85];
  function checkUsable(element) {
    const activated = activatedBy(element) ?? element;
    if (isInput(activated, "file")) throw refusal("fileInput");
    if (isRedacted(activated)) throw refusal("hidden");
    if (isDisabled(element) || isDisabled(activated)) throw refusal("disabled");
  }
  function reach(element) {
    const surface = surfaceOf(element);
    if (!surface) throw refusal("hidden");
    let cover;
    for (const block of [null, "center", "start", "end"]) {
      if (block) {
        const options = { block, inline: "nearest", behavior: "instant" };
        Element.prototype.scrollIntoView.call(surface, options);
        resetCaches();
      }
      let first;
      for (const spot of spotsOn(surface)) {
        if (belongs(spot.hit, element, surface) && !isInert(element)) return spot;
        first ??= spot.hit;
      }
      if (block) cover ??= first;
    }
    if (!cover) throw refusal("hidden");
    const named = coverToName(cover, surface);
    if (!named && getComputedStyle(surface).pointerEvents === "none") throw refusal("disabled");
    throw refusal("covered", "no", named ? describe(named) : void 0);
  }
  function spotOn(option) {
    Element.prototype.scrollIntoView.call(option, { block: "nearest", behavior: "instant" });
    const { x, y, width, height } = boxOf2(option);
    return { x: x + width / 2, y: y + height / 2, surface: option, hit: option };
  }
  function elementAt(x, y) {
    let hit = document.elementFromPoint(x, y);
    for (; ; ) {
      const inner = hit && shadowRootOf(hit)?.elementFromPoint(x, y);
      if (!hit || !inner || inner === hit || !isWithin(inner, hit)) return hit;
      hit = inner;
    }
  }
  function* spotsOn(surface) {
    for (const box of boxesOf(surface)) {
      const [left, right] = [Math.max(box.left, 0), Math.min(box.right, innerWidth)];
      const [top2, bottom] = [Math.max(box.top, 0), Math.min(box.bottom, innerHeight)];
      if (right <= left || bottom <= top2) continue;
      for (const down of FRACTIONS) {
        for (const across of FRACTIONS) {
          const [x, y] = [left + (right - left) * across, top2 + (bottom - top2) * down];
          const hit = elementAt(x, y);
          if (hit) yield { x, y, surface, hit };
        }
      }
    }
  }
  function boxesOf(surface) {
    const hasArea = (box) => box.width > 0 && box.height > 0;
    const own = [...Element.prototype.getClientRects.call(surface)].filter(hasArea);
    if (own.length > 0) return own.slice(0, 4);
    const contents = new Range();
    contents.selectNodeContents(surface);
    return [...contents.getClientRects()].filter(hasArea).slice(0, 4);
  }
  function belongs(hit, element, surface) {
    if ([element, surface, ...labelsOf(element)].some((own) => isWithin(hit, own))) return true;
    if (hit instanceof HTMLAreaElement) return element instanceof HTMLAreaElement;
    if (shadowRootOf(hit) && isWithin(surface, hit)) return takesPointer(surface);
    return isDecoration(hit, element, surface);
  }
  function takesPointer(element) {
    return getComputedStyle(element).pointerEvents !== "none";
  }
  function isDecoration(hit, element, surface) {
    if (!takesText(element) && !matches2(element, "input, select")) return false;
    const parent = flatParent(surface);
    const wrapper = parent && (flatParent(parent) ?? parent);
    if (!wrapper || !isWithin(hit, wrapper) || isWithin(surface, hit)) return false;
    const [own, other] = [boxOf2(surface), boxOf2(hit)];
    const snug = other.width <= own.width + 16 && other.height <= own.height + 16;
    return snug && !matches2(hit, "button, a, input, select, textarea, iframe");
  }
  function coverToName(hit, surface) {
    const apart = (at) => !isWithin(surface, at);
    const dialog = "dialog, [role=dialog], [role=alertdialog]";
    const floats = (at) => ["fixed", "sticky"].includes(getComputedStyle(at).position);
    const cover = closest(hit, (at) => matches2(at, dialog) && apart(at)) ?? [...document.querySelectorAll(dialog)].findLast((at) => apart(at) && surfaceOf(at)) ?? closest(hit, (at) => (floats(at) || isClickable(at)) && apart(at)) ?? hit;
    return isPage(cover) || isRedacted(cover) || !apart(cover) ? null : cover;
  }

  // extension/page/act/pointer.ts
  var hovered = null;
  async function hover(grip, watch2) {
    const spot = reach(grip.element);
    moveTo(receiverAt(spot, grip.element), spot);
    await watch2.settle();
    return {};
  }
  async function click(grip, watch2) {
    const { element } = grip;
    checkUsable(element);
    await press(element, reach(element), watch2, (stage) => {
      if (!watch2.takeMutations() && stage !== "released") return true;
      const pressed = stage !== "hovered";
      if (pressed && !grip.remains()) return false;
      grip.confirm(pressed ? "unknown" : "no");
      return true;
    });
    await watch2.settle();
    return { checked: checkedState(element) };
  }
  async function press(element, spot, watch2, goesOn) {
    moveTo(receiverAt(spot, element), spot);
    await microtasks();
    if (!goesOn("hovered")) return;
    const sendsMouse = send(receiverAt(spot, element), "pointerdown", spot);
    await microtasks();
    if (!goesOn("pressed")) return;
    if (sendsMouse && send(receiverAt(spot, element), "mousedown", spot)) {
      moveFocus(focusableAround(element));
    }
    await microtasks();
    if (!goesOn("pressed")) return;
    send(receiverAt(spot, element), "pointerup", spot);
    if (sendsMouse) send(receiverAt(spot, element), "mouseup", spot);
    await microtasks();
    if (goesOn("released")) sendClick(receiverAt(spot, element), watch2, spot);
  }
  function sendClick(target, watch2, spot) {
    const init = spot ? initOf("click", spot) : { ...BUBBLING, view: window, pointerId: -1 };
    const event = new PointerEvent("click", init);
    fire(target, event);
    watch2.noteClick(event, target);
  }
  function receiverAt({ surface, hit }, element) {
    if (surface instanceof HTMLLabelElement && surface.control === element) return surface;
    const isPlainPart = isHere(hit) && isWithin(hit, element) && closest(hit, (at) => at === element || isClickable(at)) === element && closest(flatParent(element), isControl) === null && activatedBy(hit) === activatedBy(element) && keyOf(rawText(hit, 200)) === keyOf(rawText(element, 200));
    return isPlainPart ? hit : element;
  }
  function moveTo(target, spot) {
    const last = hovered?.deref();
    const from = last && isHere(last) ? last : null;
    hovered = new WeakRef(target);
    if (from !== target) {
      const left = [...lineage(from)].filter((at) => !isWithin(target, at));
      const entered = [...lineage(target)].filter((at) => !isWithin(from, at)).reverse();
      for (const device of ["pointer", "mouse"]) {
        if (from) send(from, `${device}out`, spot, target);
        for (const at of left) send(at, `${device}leave`, spot, target);
        send(target, `${device}over`, spot, from);
        for (const at of entered) send(at, `${device}enter`, spot, from);
      }
    }
    send(target, "pointermove", spot);
    send(target, "mousemove", spot);
  }
  function send(target, type2, spot, relatedTarget) {
    const init = { ...initOf(type2, spot), relatedTarget };
    return fire(target, new (type2.startsWith("pointer") ? PointerEvent : MouseEvent)(type2, init));
  }
  function initOf(type2, { x, y }) {
    const down = type2.endsWith("down");
    const clicks = /^(mouse(down|up)|click)$/.test(type2);
    return {
      .../(enter|leave)$/.test(type2) ? {} : BUBBLING,
      view: window,
      clientX: x,
      clientY: y,
      screenX: screenX + x,
      screenY: screenY + y,
      button: /^pointer(?!down|up)/.test(type2) ? -1 : 0,
      buttons: down ? 1 : 0,
      detail: clicks ? 1 : 0,
      pointerId: 1,
      pointerType: "mouse",
      isPrimary: true,
      pressure: down ? 0.5 : 0
    };
  }

  // extension/page/act/check.ts
  var CATCH_UP_MS = 500;
  async function check(grip, checked, watch2) {
    const { element } = grip;
    const holds = () => checkedState(element) === checked && !element.matches("[aria-checked=mixed]");
    if (checkedState(element) === null) throw refusal("wrongKind");
    if (holds()) return { checked };
    if (isReadOnly(element)) throw refusal("readOnly");
    if (!checked && roleOf(element).endsWith("radio")) throw refusal("badValue");
    await click(grip, watch2);
    const landed = () => holds() || watch2.isLeaving() || !element.isConnected;
    if (!await until(landed, CATCH_UP_MS, element)) throw refusal("didNotLand", "yes");
    return holds() ? { checked } : {};
  }

  // extension/page/act/scroll.ts
  var MAIN_SHARE = 0.4;
  var LINE = 40;
  var PAGE = 0.875;
  async function scroll(grip, deltaY, watch2) {
    if (grip && !surfaceOf(grip.element)) throw refusal("hidden");
    const report = scrollPane(paneOf(grip?.element ?? null), deltaY);
    await watch2.settle();
    return report;
  }
  function scrollByKey(focused, { key, shift }) {
    const pane = paneOf(focused);
    const page2 = Math.round(builtIn(pane, "clientHeight") * PAGE);
    const all2 = builtIn(pane, "scrollHeight");
    const steps = /* @__PURE__ */ new Map([
      [" ", shift ? -page2 : page2],
      ["PageDown", page2],
      ["PageUp", -page2],
      ["ArrowDown", LINE],
      ["ArrowUp", -LINE],
      ["End", all2],
      ["Home", -all2]
    ]);
    const step = steps.get(key);
    const report = step === void 0 ? {} : scrollPane(pane, step);
    return report.changed ? report : {};
  }
  function scrollPane(pane, deltaY) {
    const before = builtIn(pane, "scrollTop");
    const scrollBy = builtIn(pane, "scrollBy");
    scrollBy.call(pane, { top: deltaY, behavior: "instant" });
    const after = builtIn(pane, "scrollTop");
    const moved2 = Math.round(after - before);
    if (moved2 !== 0 && document.hidden) {
      const isWindow = pane === windowPane();
      fire(isWindow ? document : pane, new Event("scroll", { bubbles: isWindow }));
    }
    const max = rangeOf(pane);
    const { display, flexDirection } = getComputedStyle(pane);
    const reversed = after < 0 || display.endsWith("flex") && flexDirection === "column-reverse";
    const position = Math.round(reversed ? max + after : after);
    return { changed: moved2 !== 0, scroll: { moved: moved2, position, max } };
  }
  function paneOf(element) {
    if (!element || isPage(element)) return mainPane();
    const around = closest(element, scrolls2);
    return (scrolls2(element) ? element : largestPaneIn(element)) ?? around ?? windowPane();
  }
  function mainPane() {
    const panes = [...lineage(elementAt(innerWidth / 2, innerHeight / 2))].filter(scrolls2);
    const floats = (at) => getComputedStyle(at).position === "fixed";
    const main = panes.find((pane) => shareOf(pane) >= MAIN_SHARE || closest(pane, floats));
    if (main) return main;
    const page2 = windowPane();
    const pageScrolls = rangeOf(page2) > LINE && !overflowOfWindow().match(/hidden|clip/);
    return pageScrolls ? page2 : largestPaneIn(document.documentElement) ?? page2;
  }
  function largestPaneIn(top2) {
    let largest = null;
    for (const at of descendants(top2, (each) => getComputedStyle(each).display === "none")) {
      if (scrolls2(at) && surfaceOf(at) && (!largest || shareOf(at) > shareOf(largest))) largest = at;
    }
    return largest;
  }
  function scrolls2(element) {
    if (element === document.documentElement || element === windowPane()) return false;
    if (!/auto|scroll/.test(getComputedStyle(element).overflowY)) return false;
    if (isPage(element) && rootOverflow() === "visible") return false;
    return rangeOf(element) > 1;
  }
  function overflowOfWindow() {
    const body = document.querySelector("body");
    return rootOverflow() === "visible" && body ? getComputedStyle(body).overflowY : rootOverflow();
  }
  function rootOverflow() {
    return getComputedStyle(document.documentElement).overflowY;
  }
  function windowPane() {
    return document.scrollingElement ?? document.documentElement;
  }
  function rangeOf(pane) {
    return Math.max(0, builtIn(pane, "scrollHeight") - builtIn(pane, "clientHeight"));
  }
  function shareOf(pane) {
    const { left, right, top: top2, bottom } = boxOf2(pane);
    const width = Math.max(0, Math.min(right, innerWidth) - Math.max(left, 0));
    const height = Math.max(0, Math.min(bottom, innerHeight) - Math.max(top2, 0));
    return width * height / (innerWidth * innerHeight);
  }

  // extension/page/act/key.ts
  var CARET_MOVES = /* @__PURE__ */ new Map([
    ["ArrowLeft", ["left", "character"]],
    ["ArrowRight", ["right", "character"]],
    ["ArrowUp", ["backward", "line"]],
    ["ArrowDown", ["forward", "line"]],
    ["Home", ["backward", "lineboundary"]],
    ["End", ["forward", "lineboundary"]]
  ]);
  async function pressKey(grip, key, watch2) {
    const { element } = grip;
    if (key.key !== "Tab" && key.key !== "Escape") checkUsable(element);
    const activation = keyActivation(element, key);
    if (activation?.type === "click" && isRedacted(activation.control)) throw refusal("hidden");
    if (element !== focusedElement()) await bringFocus(grip);
    let proceeds = fireKey(element, "keydown", key);
    await microtasks();
    const types = !key.ctrl && !key.meta && !key.alt && (isCharacter(key.key) || key.key === "Enter");
    if (proceeds && types && grip.remains()) {
      proceeds = fireKey(element, "keypress", key);
      await microtasks();
    }
    const actsOnRelease = key.key === " " && keyDefault(element, key) !== null;
    if (actsOnRelease) proceeds = fireKey(element, "keyup", key) && proceeds;
    const report = proceeds && grip.remains() ? supplyDefault(grip, key, watch2) : {};
    if (!actsOnRelease) fireKey(focusedElement(), "keyup", key);
    await watch2.settle();
    const edited = grip.remains() && takesText(element) && key.key !== "Tab";
    return { ...report, checked: checkedState(element), value: edited ? valueOf(element) : null };
  }
  async function bringFocus(grip) {
    const { element } = grip;
    if (!isPage(element)) reach(element);
    moveFocus(focusableAround(element) === element ? element : null);
    await microtasks();
    grip.confirm("no");
    if (!takesText(element)) return;
    if (element !== focusedElement()) throw refusal("focusLost");
    selectionAround(element)?.modify("move", "forward", "documentboundary");
  }
  function supplyDefault(grip, key, watch2) {
    const { element } = grip;
    const activation = keyDefault(element, key);
    if (activation) {
      grip.confirm("unknown");
      if (activation.type === "click") sendClick(activation.control, watch2);
      else HTMLFormElement.prototype.requestSubmit.call(activation.form);
      return {};
    }
    if (key.alt) return {};
    if (key.ctrl || key.meta) {
      if (key.key.toLowerCase() === "a" && hasCaret(element)) edit("selectAll");
      return {};
    }
    if (key.key === "Tab") return tab(key.shift);
    if (key.key === "Escape") return dismiss();
    if (takesText(element)) return editByKey(grip, key);
    return matches2(element, "input, select") ? {} : scrollByKey(element, key);
  }
  function tab(backward) {
    const next = tabStopAfter(focusedElement(), backward);
    if (!next) return {};
    moveFocus(next);
    Element.prototype.scrollIntoView.call(next, { block: "nearest", behavior: "instant" });
    if (next instanceof HTMLInputElement && isTextField(next) && next === focusedElement()) {
      next.select();
    }
    return { changed: true };
  }
  function dismiss() {
    const closable = ":popover-open:not([popover=manual i]), dialog:modal:not([closedby=none i])";
    const popover = [...document.querySelectorAll(closable)].findLast(
      (at) => matches2(at, "[popover]")
    );
    const top2 = popover ?? closest(focusedElement(), (at) => matches2(at, closable)) ?? [...document.querySelectorAll(closable)].at(-1);
    if (top2 instanceof HTMLDialogElement && top2.open) {
      if (fire(top2, new Event("cancel", { cancelable: true }))) top2.close();
    } else if (top2) {
      HTMLElement.prototype.hidePopover.call(top2);
    }
    return {};
  }
  function editByKey(grip, key) {
    const { element } = grip;
    const move = CARET_MOVES.get(key.key);
    if (move && hasCaret(element)) {
      selectionAround(element)?.modify(key.shift ? "extend" : "move", ...move);
    }
    const change = editOf(element, key);
    if (!change || isReadOnly(element)) return {};
    const [inputType, command, text] = change;
    if (!fireBeforeInput(element, inputType, text)) return {};
    grip.confirm("unknown");
    if (!hasCaret(element)) throw refusal("focusLost", "unknown");
    edit(command, text);
    return {};
  }
  function editOf(element, { key, shift }) {
    if (isCharacter(key)) return ["insertText", "insertText", key];
    if (key === "Backspace") return ["deleteContentBackward", "delete"];
    if (key === "Delete") return ["deleteContentForward", "forwardDelete"];
    if (key !== "Enter" || element instanceof HTMLInputElement) return null;
    const command = shift || isTextField(element) ? "insertLineBreak" : "insertParagraph";
    return [command, command];
  }
  function hasCaret(element) {
    if (!isTextField(element)) return takesText(element) && holdsSelection(element);
    const selection = selectionAround(element);
    const holder = selection?.anchorNode?.childNodes[selection.anchorOffset];
    return element === focusedElement() && holder === element;
  }

  // extension/page/act/type.ts
  var PICKED = ["date", "datetime-local", "month", "week", "time", "color", "range", "number"];
  var MAX_EDITED_LINES2 = 50;
  async function type(grip, given, watch2) {
    const { element } = grip;
    const text = given.replace(/\r\n?/g, "\n");
    checkUsable(element);
    if (isReadOnly(element)) throw refusal("readOnly");
    if (!isTextField(element) && !isEditor(element)) throw refusal("wrongKind");
    if (isTextField(element) && !accepts(element, text)) throw refusal("badValue");
    reach(element);
    moveFocus(element);
    await microtasks();
    grip.confirm("no");
    let holds;
    if (isTextField(element)) {
      fill(element, text, () => {
        grip.confirm("no");
      });
      holds = () => sameEntry(element, text);
    } else {
      await replaceContents(element, text, () => {
        grip.confirmPage();
      });
      holds = () => holdsText(element, text);
    }
    const heldAtFirst = holds();
    await watch2.settle();
    const remains = grip.remains();
    if (!(element.isConnected ? holds() : heldAtFirst)) throw refusal("didNotLand", "yes");
    return { changed: true, value: remains ? valueOf(element) : null };
  }
  function fill(field, text, confirm) {
    const inputType = text === "" ? "deleteContentBackward" : "insertText";
    const picked = isInput(field, ...PICKED);
    if (focusedElement() !== field) throw refusal("focusLost");
    if (!picked) field.select();
    if (!picked && !fireBeforeInput(field, inputType, text)) return;
    confirm();
    if (focusedElement() !== field) throw refusal("focusLost");
    if (picked || text.split("\n").length > MAX_EDITED_LINES2 || !editAll(field, text)) {
      field.value = text;
      fireInput(field, inputType, text);
    }
    fireChange(field);
    muteRepeatedChange(field);
  }
  function muteRepeatedChange(field) {
    const announced = field.value;
    const over2 = new AbortController();
    const options = { capture: true, signal: over2.signal };
    const mute = (event) => {
      if (event.target !== field) return;
      if (event.type === "change" && event.isTrusted && field.value === announced) {
        event.stopImmediatePropagation();
      }
      over2.abort();
    };
    for (const type2 of ["change", "input", "blur"]) {
      rootOf(field).addEventListener(type2, mute, options);
    }
  }
  function editAll(field, text) {
    field.select();
    if (focusedElement() !== field || text === "" && field.value === "") return false;
    return text === "" ? edit("delete") : edit("insertText", text);
  }
  function accepts(field, text) {
    if (!isInput(field, ...PICKED)) {
      const fits = field.maxLength < 0 || text.length <= field.maxLength;
      return fits && (field instanceof HTMLTextAreaElement || !text.includes("\n"));
    }
    const copy = document.createElement("input");
    for (const name of ["type", "min", "max", "step"]) {
      const value = field.getAttribute(name);
      if (value !== null) copy.setAttribute(name, value);
    }
    copy.value = text;
    if (field.type === "datetime-local") return text === "" || copy.value !== "";
    return field.type === "range" ? text !== "" && Number(copy.value) === Number(text) : copy.value === text.toLowerCase() || copy.value === text;
  }
  function sameEntry(field, text) {
    const { value } = field;
    if (value === text) return true;
    if (value === "" || isInput(field, "password")) return false;
    if (isInput(field, "number", "range")) return text !== "" && Number(value) === Number(text);
    if (isInput(field, "datetime-local")) return Date.parse(value) === Date.parse(text);
    return unformatted(value) === unformatted(text);
  }
  function unformatted(text) {
    return text.replace(/(?<=[\p{L}\p{N})] ?)[-/]|,(?=\d{3}(?!\d))|[\s()\p{Sc}]/gu, "").toLowerCase();
  }

  // extension/page/act/select.ts
  var LIST_MS = 1e3;
  var CHOICE_MS = 500;
  async function select(grip, value, watch2) {
    const { element } = grip;
    checkUsable(element);
    if (!takesChoice(element)) throw refusal("wrongKind");
    if (element instanceof HTMLSelectElement) await selectNative(grip, element, value, watch2);
    else await selectScripted(grip, value, watch2);
    return { changed: true, value: grip.remains() ? valueOf(element) : null };
  }
  async function selectNative(grip, list, value, watch2) {
    const choose = () => theOption(optionsCalled(list, value), "no");
    choose();
    reach(list);
    moveFocus(list);
    await microtasks();
    grip.confirm("no");
    const option = choose();
    const wanted = option.value;
    if (!option.selected || list.selectedOptions.length > 1) {
      list.selectedIndex = option.index;
      fireInput(list);
      fireChange(list);
    }
    await watch2.settle();
    if (list.value !== wanted && !watch2.isLeaving()) throw refusal("didNotLand", "yes");
  }
  async function selectScripted(grip, value, watch2) {
    const box = grip.element;
    const option = await openTo(grip, value, watch2);
    const decided = new Set(wordsOf2(value));
    const isPlain2 = () => {
      const { on, destination: destination2 } = effectsOf(option, { type: "click" });
      const covered = (name) => wordsOf2(name).every((word) => decided.has(word));
      return !on.submits && destination2 === null && spellingsOf(wholeName(option)).some(covered);
    };
    checkUsable(option);
    if (!isPlain2()) throw refusal("wrongKind", "unknown");
    const label = keyOf(fullName(option).text);
    if (roleOf(box) === "listbox" && attribute(option, "aria-selected") === "true") return;
    await press(option, spotOn(option), watch2, (stage) => {
      if (stage !== "hovered" && !(grip.remains() && isHere(option))) return false;
      grip.confirmPage();
      if (!isPlain2() || keyOf(fullName(option).text) !== label)
        throw refusal("didNotLand", "unknown");
      return true;
    });
    await watch2.settle();
    const landed = () => watch2.isLeaving() || showsChoice(box, option, label);
    if (!await until(landed, CHOICE_MS, box)) throw refusal("didNotLand", "yes");
  }
  async function openTo(grip, value, watch2) {
    const box = grip.element;
    const isOpen = roleOf(box) === "listbox" || attribute(box, "aria-expanded") === "true";
    const others = new Set(isOpen ? [] : shownOptions());
    const options = () => optionsOf(box, others);
    const matching = () => options().filter((option) => isCalled(option, value));
    if (roleOf(box) === "listbox") reach(box);
    else if (!isOpen) await click(grip, watch2);
    const filters = isTextField(box) && !isReadOnly(box);
    const typedBefore = filters ? box.value : "";
    const confirm = () => {
      grip.confirmPage();
    };
    if (matching().length === 0) {
      confirm();
      if (filters) {
        moveFocus(box);
        fill(box, value, confirm);
      } else if (options().length === 0 && attribute(box, "aria-expanded") !== "true") {
        fireKey(box, "keydown", { ...plainKey("ArrowDown"), alt: true });
      }
      await until(() => (filters ? matching() : options()).length > 0, LIST_MS, box);
    }
    confirm();
    try {
      return theOption(matching(), isOpen && !filters ? "no" : "unknown");
    } catch (error) {
      if (filters && box.value !== typedBefore) fill(box, typedBefore, confirm);
      if (!isOpen && options().length > 0) fireKey(box, "keydown", plainKey("Escape"));
      throw error;
    }
  }
  function theOption(matching, acted) {
    const [option] = matching;
    if (!option) throw refusal("noSuchOption", acted);
    if (matching.length > 1) throw refusal("ambiguousOption", acted);
    if (isDisabled(option)) throw refusal("disabled", acted);
    return option;
  }
  function optionsOf(box, others) {
    const lists = [...referenced(box, "aria-controls"), ...referenced(box, "aria-owns")];
    if (roleOf(box) === "listbox") lists.push(box);
    return shownOptions().filter(
      (option) => lists.length > 0 ? lists.some((list) => isWithin(option, list)) : !others.has(option)
    );
  }
  function shownOptions() {
    return allRoots().flatMap((root) => [...root.querySelectorAll("[role=option]")]).filter((option) => surfaceOf(option));
  }
  function isCalled(option, value) {
    return isLabel(fullName(option).text, value) || isLabel(seenText(option), value);
  }
  function wordsOf2(text) {
    return foldOf(text).match(/[\p{L}\p{N}]+/gu) ?? [];
  }
  function showsChoice(box, option, label) {
    const listShows = isHere(option) && surfaceOf(option) !== null;
    const marked = option.matches("[aria-selected=true], [aria-checked=true]");
    if (marked && !isTextField(box)) return true;
    if (listShows && !marked) return false;
    const shows2 = (text) => keyOf(text).includes(label);
    if (!isTextField(box)) return shows2(seenText(box));
    return shows2(box.value) || [...lineage(box)].slice(1, 4).some((at) => shows2(seenText(at)));
  }

  // extension/page/act/watch.ts
  var SETTLING_TASKS = 2;
  var Watch2 = class {
    constructor(subject) {
      this.subject = subject;
      const options = { capture: true, signal: this.#ended.signal };
      for (const root of /* @__PURE__ */ new Set([document, rootOf(subject)])) {
        this.#observer.observe(root, MUTATIONS2);
        for (const type2 of ["input", "change", "reset", "beforetoggle", "close"]) {
          root.addEventListener(type2, () => this.#changed = true, options);
        }
        for (const type2 of ["pointerdown", "keydown", "input"]) {
          root.addEventListener(type2, () => this.#begun = true, options);
        }
        root.addEventListener("submit", this.#noteSubmit, options);
      }
      addEventListener("beforeunload", () => this.#unloading = true, options);
      navigation.addEventListener("navigate", (event) => this.#navigation = event, options);
    }
    subject;
    #ended = new AbortController();
    #observer = new MutationObserver(() => this.#changed = this.#mutated = true);
    #focusBefore = focusedElement();
    #urlBefore = location.href;
    #departures = [];
    #changed = false;
    #mutated = false;
    #unloading = false;
    #begun = false;
    #navigation = null;
    /** Whether the page has had a press or an edit, so that a failure may have left its mark. */
    get begun() {
      return this.#begun;
    }
    /** Tells the watch of a click that has been dispatched on `target`. */
    noteClick(event, target) {
      const link = activatedBy(target);
      if (!link || !isLink(link)) return;
      const departure = {
        event,
        destination: linkDestination(link),
        target: attribute(link, "target")
      };
      this.#departures.push(() => departure);
    }
    /** Whether the DOM changed since this was last asked, up to the last microtask. */
    takeMutations() {
      const mutated = this.#mutated;
      this.#mutated = false;
      return mutated;
    }
    /** Gives the page its turn to react, unless it is leaving: the reply must get out first. */
    async settle() {
      await microtasks();
      for (let task = 0; task < SETTLING_TASKS && !this.isLeaving(); task++) await nextTask();
    }
    /** What the page has done so far. An action settles it first. */
    signs() {
      const focus = focusedElement();
      const focusMoved = focus !== this.#focusBefore && !isPage(focus) && !isWithin(this.subject, focus);
      return {
        changed: this.#changed || focusMoved || this.#observer.takeRecords().length > 0,
        leaving: this.isLeaving(),
        opening: this.#followed().some(({ target }) => opensTab(target))
      };
    }
    isLeaving() {
      const event = this.#navigation;
      if (event) {
        const intercepted = navigation.transition !== null || location.href !== this.#urlBefore;
        const stays = event.defaultPrevented || event.destination.sameDocument || intercepted;
        return !stays && event.downloadRequest === null && loads(event.destination.url);
      }
      return this.#unloading || this.#followed().some(({ target }) => replacesPage(target));
    }
    end() {
      this.#ended.abort();
      this.#observer.disconnect();
    }
    #noteSubmit = (event) => {
      const form = event.target;
      if (!event.isTrusted || !(event instanceof SubmitEvent) || !(form instanceof Element)) return;
      this.#departures.push(() => ({
        event,
        destination: formDestination(form, event.submitter),
        target: formSetting(form, event.submitter, "target")
      }));
    };
    #followed() {
      return this.#departures.map((departure) => departure()).filter(({ event, destination: destination2 }) => {
        if (event.defaultPrevented || !destination2) return false;
        return !destination2.download && loads(destination2.url);
      });
    }
  };
  function loads(url) {
    return /^https?:/.test(url);
  }
  function replacesPage(target) {
    return ["", "_self", "_parent", "_top", window.name.toLowerCase()].includes(
      effective(target).toLowerCase()
    );
  }
  function opensTab(target) {
    const name = CSS.escape(effective(target));
    return !replacesPage(target) && !document.querySelector(`:is(iframe, frame)[name="${name}"]`);
  }
  function effective(target) {
    if (target) return target;
    return document.querySelector("base[target]")?.getAttribute("target") ?? "";
  }

  // extension/page/act/index.ts
  async function act(held, action, stillPinned) {
    const blank = { value: null, checked: null, scroll: null };
    if (action.type === "sendPrompt") {
      await sendPrompt(action.prompt, stillPinned);
      return { ...blank, changed: true, leaving: false, opening: false };
    }
    const grip = held && new Grip(held, intentOf(action), stillPinned);
    const watch2 = new Watch2(grip?.element ?? focusedElement());
    try {
      const report = await perform(grip, action, watch2);
      const signs = watch2.signs();
      return { ...blank, ...signs, ...report, changed: signs.changed || report.changed === true };
    } catch (error) {
      const understated = error instanceof PageFault && error.acted === "no" && watch2.begun;
      throw understated ? new PageFault(error.fault, "unknown") : error;
    } finally {
      watch2.end();
    }
  }
  function perform(grip, action, watch2) {
    if (action.type === "scroll") return scroll(grip, action.deltaY, watch2);
    if (!grip) throw new PageFault({ type: "internal", message: `${action.type} needs an element` });
    switch (action.type) {
      case "click":
        return click(grip, watch2);
      case "hover":
        return hover(grip, watch2);
      case "type":
        return type(grip, action.text, watch2);
      case "select":
        return select(grip, action.value, watch2);
      case "check":
        return check(grip, action.checked, watch2);
      case "key":
        return pressKey(grip, action.key, watch2);
    }
  }
  function intentOf(action) {
    if (action.type === "key" || action.type === "select") return action;
    return { type: action.type === "hover" || action.type === "scroll" ? "point" : action.type };
  }

  // extension/page/agent/index.ts
  var MAX_ANSWER = 2e5;
  function agentPage() {
    const taken = revision();
    const answer2 = latestAnswer();
    return { revision: taken, state: stateOf3(), answer: answer2 && formattedText(answer2, MAX_ANSWER) };
  }

  // extension/shared/page-protocol.ts
  var MOUNT = "chrome-browser-mcp.mount";

  // extension/page/main.ts
  var LONE_SURROGATE = /\\ud[89a-f]/;
  var mount = globalThis[Symbol.for(MOUNT)];
  if (mount) mount.run ??= run;
  async function run(json) {
    const task = JSON.parse(json);
    let acted = "no";
    try {
      check2(task.pin, task.startBy, acted);
      lendSize();
      beginPass(task.pin.hide);
      if (task.job.type === "act") acted = "unknown";
      return encode({ value: await perform2(task) });
    } catch (error) {
      return encode({ failure: failureOf(error, acted) });
    }
  }
  function check2(pin, deadline, acted) {
    if (mount?.document !== pin.document) throw new PageFault({ type: "moved" }, acted);
    if (self.origin === "null") throw new PageFault({ type: "opaque" }, acted);
    if (self.origin !== pin.origin || !showsUrl(pin.url)) {
      throw new PageFault({ type: "moved" }, acted);
    }
    if (Date.now() > deadline) throw new PageFault({ type: "expired" }, acted);
  }
  function showsUrl(pinned) {
    if (location.href === pinned || pinned.startsWith("about:")) return true;
    const plain = (href) => {
      const url = new URL(href);
      url.username = url.password = "";
      url.hash = url.hash.split(":~:")[0] ?? "";
      return url.href.replace(/#$/, "");
    };
    return plain(location.href) === plain(pinned);
  }
  function perform2({ job, pin, finishBy }) {
    switch (job.type) {
      case "inquire":
        return answer(job.inquiry, pin);
      case "act":
        return act(job.element, job.action, () => {
          beginPass(pin.hide);
          check2(pin, finishBy, "unknown");
        }).then(withClosing);
      case "traverse":
        history.go(job.delta);
        return history.length > 1;
      case "paint":
        return painted2();
    }
  }
  function answer(inquiry, { childless }) {
    const around = childless ? childlessLayout : layout;
    switch (inquiry.type) {
      case "read":
        return read(inquiry.budget, inquiry.links, inquiry.timeMs);
      case "changed":
        return changed(inquiry.revision, inquiry.waitMs);
      case "find":
        return {
          ...find(inquiry.query, inquiry.skip, inquiry.limit),
          layout: around()
        };
      case "resolve":
        return { ...resolve(inquiry.target, inquiry.intent), layout: around() };
      case "layout":
        return layout();
      case "agent":
        return agentPage();
    }
  }
  function withClosing(outcome) {
    return { ...outcome, leaving: outcome.leaving || window.closed };
  }
  async function painted2() {
    if (document.visibilityState === "visible") {
      await new Promise(requestAnimationFrame);
      await new Promise(requestAnimationFrame);
    }
    return null;
  }
  function failureOf(error, acted) {
    if (!(error instanceof PageFault)) {
      return { fault: { type: "internal", message: String(error).slice(0, 500) }, acted };
    }
    const { fault } = error;
    const unshown = fault.type === "notActionable" && fault.reason === "hidden" && isSizeless();
    return {
      fault: unshown ? { type: "unavailable", reason: "background" } : fault,
      acted: error.acted
    };
  }
  function encode(outcome) {
    const json = JSON.stringify(outcome);
    if (!LONE_SURROGATE.test(json)) return json;
    return JSON.stringify(
      outcome,
      (_key, value) => typeof value === "string" ? value.toWellFormed() : value
    );
  }
})();
