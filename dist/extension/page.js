"use strict";
(() => {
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

  // extension/shared/page-protocol.ts
  var MOUNT = "chrome-browser-mcp.mount";
  var HANDLER_MESSAGE = "handler";

  // extension/page/dom/animations.ts
  var MAX_REMAINING_MS = 5e3;
  var MAX_ANIMATIONS = 2e3;
  var moved = /* @__PURE__ */ new Map();
  function fastForwardAnimations(root) {
    for (const animation of root.getAnimations()) {
      if (moved.size >= MAX_ANIMATIONS) return;
      const from = animation.currentTime;
      const end = animation.effect?.getComputedTiming().endTime;
      if (typeof from !== "number" || typeof end !== "number") continue;
      if (animation.playState !== "running" || moved.has(animation)) continue;
      const to = animation.playbackRate > 0 ? end - 0.01 : 0.01;
      if (!(Math.abs((to - from) / animation.playbackRate) <= MAX_REMAINING_MS)) continue;
      if (moved.size === 0) queueMicrotask(restore);
      moved.set(animation, { from, to });
      animation.currentTime = to;
    }
  }
  function restore() {
    for (const [animation, { from, to }] of moved) {
      const now2 = animation.currentTime;
      if (typeof now2 === "number" && Math.abs(now2 - to) < 1) animation.currentTime = from;
    }
    moved.clear();
  }

  // extension/page/dom/dom-cache.ts
  var clearers = [];
  function domCached(make) {
    let entry2 = null;
    clearers.push(() => {
      entry2 = null;
    });
    return () => (entry2 ??= { value: make() }).value;
  }
  function clearDomCaches() {
    for (const clear of clearers) clear();
  }
  function cachedPerNode(answer) {
    const answers = domCached(() => /* @__PURE__ */ new Map());
    return (node) => {
      const known2 = answers();
      if (!known2.has(node)) known2.set(node, answer(node));
      return known2.get(node);
    };
  }

  // extension/page/dom/native.ts
  function parentNodeOf(node) {
    return isForm(node) ? Reflect.get(Node.prototype, "parentNode", node) : node.parentNode;
  }
  function firstChildOf(node) {
    return isForm(node) ? Reflect.get(Node.prototype, "firstChild", node) : node.firstChild;
  }
  function lastChildOf(node) {
    return isForm(node) ? Reflect.get(Node.prototype, "lastChild", node) : node.lastChild;
  }
  function nextSiblingOf(node) {
    return isForm(node) ? Reflect.get(Node.prototype, "nextSibling", node) : node.nextSibling;
  }
  function previousSiblingOf(node) {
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
    return ELEMENT.getAttribute.call(element, name);
  }
  function attributeNames(element) {
    return ELEMENT.hasAttributes.call(element) ? ELEMENT.getAttributeNames.call(element) : [];
  }
  function matches(element, selector) {
    return ELEMENT.matches.call(element, selector);
  }
  function queryAll(element, selector) {
    return ELEMENT.querySelectorAll.call(element, selector);
  }
  function boxOf(element) {
    return ELEMENT.getBoundingClientRect.call(element);
  }
  function hasLayoutBox(element) {
    return ELEMENT.checkVisibility.call(element);
  }
  function metaOf(selector) {
    return document.head?.querySelector(`meta${selector}`) ?? null;
  }
  function scrollMetric(element, name) {
    return Reflect.get(ELEMENT, name, element);
  }
  function rootOf(node) {
    const root = Node.prototype.getRootNode.call(node);
    return root instanceof ShadowRoot ? root : document;
  }
  function nativeProperty(element, key) {
    if (!(element instanceof HTMLFormElement)) return element[key];
    return Reflect.get(HTMLFormElement.prototype, key, element);
  }
  function isCssVisible(element) {
    return ELEMENT.checkVisibility.call(element, { checkVisibilityCSS: true });
  }
  function idReferences(element, name) {
    const ids = attributeOf(element, name)?.trim().split(/\s+/, 16) ?? [];
    return ids.flatMap((id) => rootOf(element).getElementById(id) ?? []);
  }
  function isRootOrBody(element) {
    return element instanceof HTMLBodyElement || element instanceof HTMLHtmlElement;
  }
  function isForm(node) {
    return node instanceof Form;
  }
  var ELEMENT = Element.prototype;
  var Form = HTMLFormElement;
  var { ELEMENT_NODE, TEXT_NODE, CDATA_SECTION_NODE } = Node;

  // extension/page/dom/revision.ts
  function revision() {
    if (!active?.isCurrent()) active = new RevisionObserver();
    active.keepAlive(0);
    return active.name;
  }
  async function changed(since, waitMs) {
    const current = active;
    if (current?.name !== since || !current.isCurrent()) return true;
    current.keepAlive(waitMs);
    if (waitMs <= 0) return false;
    await current.wait(waitMs);
    return !current.isCurrent();
  }
  function observeShadowRoot(root) {
    visitedRoots().add(root);
    active?.observe(root);
  }
  function observeField(field) {
    active?.fields.set(field, stateOf(field));
  }
  function observeUpgrade(element) {
    if (active && !matches(element, ":defined")) active.undefinedElements.add(element);
  }
  var IDLE_MS = 3e4;
  var EVENTS = "input change reset toggle beforetoggle slotchange load error scroll focusin focusout pointerover transitionrun transitionend animationstart animationend readystatechange fullscreenchange visibilitychange".split(" ");
  var MUTATIONS = { subtree: true, childList: true, attributes: true, characterData: true };
  var visitedRoots = domCached(() => /* @__PURE__ */ new Set());
  var active = null;
  var RevisionObserver = class {
    /** Random, so that it never equals a revision of another document. */
    name = crypto.getRandomValues(new Uint32Array(2)).join("-");
    fields = /* @__PURE__ */ new Map();
    undefinedElements = /* @__PURE__ */ new Set();
    /** Each observed tree, with the number of rules in its style sheets. */
    roots = /* @__PURE__ */ new Map();
    environment = environment();
    ended = new AbortController();
    observer = new MutationObserver(() => {
      this.end();
    });
    idle;
    idleAt = 0;
    constructor() {
      this.listen(window, ["resize", "hashchange", "pagehide"]);
      this.observe(document);
      for (const root of visitedRoots()) this.observe(root);
    }
    observe(root) {
      if (this.roots.has(root)) return;
      this.roots.set(root, sheetsOf(root));
      this.observer.observe(root, MUTATIONS);
      this.listen(root, EVENTS);
    }
    /** Also checks for changes that cause neither a mutation nor an event. */
    isCurrent() {
      const same = !this.ended.signal.aborted && this.observer.takeRecords().length === 0 && this.environment === environment() && [...this.fields].every(([field, state]) => stateOf(field) === state) && [...this.roots].every(([root, sheets]) => sheetsOf(root) === sheets) && [...this.undefinedElements].every((element) => !matches(element, ":defined"));
      if (!same) this.end();
      return same;
    }
    keepAlive(waitMs) {
      const now2 = performance.now();
      this.idleAt = Math.max(this.idleAt, now2 + waitMs + IDLE_MS);
      clearTimeout(this.idle);
      this.idle = setTimeout(() => {
        this.end();
      }, this.idleAt - now2);
    }
    /**
     * Resolves when the observer stops or the time is up. Timers may fire late in a background tab.
     */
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
      if (active === this) active = null;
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
  function environment() {
    const dark = matchMedia("(prefers-color-scheme: dark)").matches;
    const page = document.scrollingElement;
    return [
      location.href,
      innerWidth,
      innerHeight,
      dark,
      page?.scrollWidth,
      page?.scrollHeight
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

  // extension/page/dom/flat-tree.ts
  function shadowRootOf(element, tag = tagOf(element)) {
    const custom = tag.includes("-");
    if (!custom && !SHADOW_HOSTS.has(tag)) return null;
    const known2 = shadowRoots();
    let root = known2.get(element);
    if (root === void 0) {
      root = element instanceof HTMLElement ? chrome.dom.openOrClosedShadowRoot(element) : null;
      known2.set(element, root);
      if (root) {
        observeShadowRoot(root);
        fastForwardAnimations(root);
      } else if (custom) {
        observeUpgrade(element);
      }
    }
    return root;
  }
  function* flatChildren(node) {
    for (let child = flatFirst(node); child; child = flatNext(child, node)) yield child;
  }
  function flatParent(node) {
    const parent = parentNodeOf(node);
    if (!parent) return null;
    if (!isElement(parent)) return parent instanceof ShadowRoot ? parent.host : null;
    const root = shadowRootOf(parent);
    if (!root) return parent;
    const { assignments, searched } = slotCache();
    if (!assignments.has(node) && !searched.has(root)) {
      searched.add(root);
      for (const slot of root.querySelectorAll("slot")) assignedTo(slot);
    }
    return assignments.get(node)?.slot ?? parent;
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
    const assignment = assignmentOf(node, parent);
    return assignment ? assignment.nodes[assignment.index + 1] ?? null : nextSiblingOf(node);
  }
  function flatPrevious(node, parent) {
    const assignment = assignmentOf(node, parent);
    return assignment ? assignment.nodes[assignment.index - 1] ?? null : previousSiblingOf(node);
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
        const above = path.pop();
        if (!above) return;
        node = flatNext(parent, above);
        parent = above;
      }
    }
  }
  var SHADOW_HOSTS = new Set(
    "article aside blockquote body div footer h1 h2 h3 h4 h5 h6 header main nav p section span".split(
      " "
    )
  );
  var shadowRoots = domCached(() => /* @__PURE__ */ new Map());
  var slotCache = domCached(() => ({
    nodesBySlot: /* @__PURE__ */ new Map(),
    assignments: /* @__PURE__ */ new Map(),
    searched: /* @__PURE__ */ new Set()
  }));
  function assignedTo(slot) {
    if (!(slot instanceof HTMLSlotElement)) return [];
    const { nodesBySlot, assignments } = slotCache();
    const known2 = nodesBySlot.get(slot);
    if (known2) return known2;
    const nodes = slot.assignedNodes();
    nodesBySlot.set(slot, nodes);
    nodes.forEach((node, index) => assignments.set(node, { slot, nodes, index }));
    return nodes;
  }
  function assignmentOf(node, parent) {
    const { assignments } = slotCache();
    const assignment = assignments.size > 0 ? assignments.get(node) : void 0;
    return assignment?.slot === parent ? assignment : void 0;
  }

  // extension/page/dom/traversal.ts
  function* inclusiveAncestors(element) {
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
    const roots = [document];
    for (const root of roots) {
      const walker = document.createTreeWalker(root, NodeFilter.SHOW_ELEMENT);
      while (walker.nextNode()) {
        const shadow = shadowRootOf(walker.currentNode);
        if (shadow) roots.push(shadow);
      }
    }
    return roots;
  }
  function focusedElement() {
    let focused = document.activeElement ?? document.documentElement;
    for (; ; ) {
      const inner = shadowRootOf(focused)?.activeElement;
      if (!inner) return focused;
      focused = inner;
    }
  }
  function elementAt(x, y) {
    let hit = document.elementFromPoint(x, y);
    for (; ; ) {
      const inner = hit && shadowRootOf(hit)?.elementFromPoint(x, y);
      if (!hit || !inner || inner === hit || !isWithin(inner, hit)) return hit;
      hit = inner;
    }
  }

  // extension/page/dom/hover.ts
  var HOVER_ATTRIBUTE = "data-mcp-hover";
  var TOKEN = /\\.|"(?:\\.|[^"\\])*"|::[\w-]+(?:\([^)]*\))?(?::[\w-]+)*|:hover(?![\w-])/g;
  var EXTENDED = `:is(:hover, [${HOVER_ATTRIBUTE}])`;
  var marked = /* @__PURE__ */ new Set();
  var originalSelectors = /* @__PURE__ */ new Map();
  function startHover(element) {
    endHoverOutside(element);
    const chain = [...inclusiveAncestors(element)].filter(
      (at) => !(at instanceof HTMLElement && nativeProperty(at, "isContentEditable"))
    );
    for (const at of chain) {
      Element.prototype.setAttribute.call(at, HOVER_ATTRIBUTE, "");
      marked.add(at);
    }
    for (const root of new Set(chain.map(rootOf))) extendSelectors(root);
    addEventListener("pointermove", yieldToUser, { capture: true, passive: true });
  }
  function endHoverOutside(target) {
    for (const at of marked) {
      if (isWithin(target, at)) continue;
      Element.prototype.removeAttribute.call(at, HOVER_ATTRIBUTE);
      marked.delete(at);
    }
    if (marked.size > 0) return;
    for (const [rule, selector] of originalSelectors) rule.selectorText = selector;
    originalSelectors.clear();
    removeEventListener("pointermove", yieldToUser, { capture: true });
  }
  function yieldToUser(event) {
    if (event.isTrusted) endHoverOutside(null);
  }
  function hoverRules(root) {
    return [...styleRules(root)].filter(({ selectorText }) => selectorText.includes(":hover")).map((rule) => ({
      selector: originalSelectors.get(rule) ?? rule.selectorText,
      style: rule.style
    }));
  }
  function extendSelectors(root) {
    for (const rule of styleRules(root)) extendSelector(rule);
  }
  function* styleRules(root) {
    const lists = [...root.styleSheets, ...root.adoptedStyleSheets].map(readableRules);
    for (const list of lists) {
      for (const rule of list) {
        if (rule instanceof CSSImportRule) lists.push(readableRules(rule.styleSheet));
        if (rule instanceof CSSStyleRule) yield rule;
        const isGroup = rule instanceof CSSStyleRule || rule instanceof CSSGroupingRule;
        if (isGroup && rule.cssRules.length > 0) lists.push(rule.cssRules);
      }
    }
  }
  function extendSelector(rule) {
    const selector = rule.selectorText;
    if (!selector.includes(":hover") || selector.includes(HOVER_ATTRIBUTE)) return;
    originalSelectors.set(rule, selector);
    rule.selectorText = selector.replace(TOKEN, (token) => token === ":hover" ? EXTENDED : token);
  }
  function readableRules(sheet2) {
    try {
      return sheet2?.cssRules ?? [];
    } catch {
      return [];
    }
  }

  // extension/page/dom/code-boxes.ts
  var MAX_LEVELS = 6;
  var MAX_NODES = 250;
  var MIN_BOXES = 4;
  var MAX_BOXES = 12;
  var MAX_GROUP_LENGTH = 6;
  var MAX_WIDTH = 80;
  var MAX_ASPECT = 1.3;
  function isCodeBox(field, isLabelled2) {
    const size = sizeOf(field);
    if (size === null) return false;
    let container = flatParent(field);
    for (let level = 0; container && level < MAX_LEVELS; level++) {
      const boxes2 = boxesIn(container);
      if (!boxes2) break;
      const alike = boxes2.filter((box) => sizeOf(box) === size);
      const isNear2 = level < 2 && size !== "square";
      if ([1, 4, "square"].includes(size) && alike.length >= MIN_BOXES) {
        if (isNear2 || isRow(alike, container)) return true;
      }
      const [first] = boxes2;
      if (first && boxes2.length >= 3 && (isNear2 || isRow(boxes2, container)) && isLabelled2(first))
        return true;
      container = flatParent(container);
    }
    return false;
  }
  var sizeOf = cachedPerNode((field) => {
    if (field instanceof HTMLInputElement) {
      if (!["text", "tel", "number", "password"].includes(field.type)) return null;
      const { maxLength } = field;
      const isGroup = maxLength > 2 && maxLength <= 4;
      if (maxLength === 1 || isGroup) return maxLength;
      if (isSquare(field)) return "square";
      return maxLength > 0 && maxLength <= MAX_GROUP_LENGTH ? maxLength : null;
    }
    const editable = attributeOf(field, "contenteditable");
    return editable !== null && editable !== "false" && isSquare(field) ? "square" : null;
  });
  function isSquare(field) {
    const { width, height } = boxOf(field);
    if (width === 0 || width > Math.min(MAX_WIDTH, height * MAX_ASPECT)) return false;
    const parent = flatParent(field);
    return !parent || !matches(parent, "td, [role=gridcell], [role=cell]");
  }
  var boxesIn = cachedPerNode((container) => {
    const boxes2 = [];
    let left = MAX_NODES;
    for (const node of flatDescendants(container)) {
      if (isElement(node) && sizeOf(node) !== null) boxes2.push(node);
      if (left-- === 0 || boxes2.length > MAX_BOXES) return null;
    }
    return boxes2;
  });
  function isRow(boxes2, container) {
    const rects = boxes2.map(boxOf).sort((a, b) => a.left - b.left);
    const areClose = rects.every((rect, index) => {
      const previous = rects[index - 1] ?? rect;
      return Math.abs(rect.top - previous.top) < 4 && rect.left - previous.right < rect.width * 1.5;
    });
    if (!areClose) return false;
    let passed = 0;
    for (const node of flatDescendants(container)) {
      if (node === boxes2[passed] && ++passed === boxes2.length) break;
      const parent = passed > 0 && isText(node) && /[\p{L}.:/]/u.test(node.data) && flatParent(node);
      if (parent && !boxes2.includes(parent) && boxOf(parent).width > 2) return false;
    }
    return true;
  }

  // extension/page/dom/secret-words.ts
  var MAX_HINT = 200;
  var SECRET_WORDS = new RegExp(
    [
      "pass ?(?:word|wd|code|phrase)|\\b(?:pwd?|pswd?)\\b|^(?:user |new |old |confirm )?pass\\b ?\\d?$",
      "passwort|kennwort|mot de passe|contrase[n\xF1]a|\\bsenha\\b|palavra passe|wachtwoord|\\bparola(?! chiave)",
      "l\xF6senord|adgangskode|kodeord|passord|salasana|has\u0142o|\\bheslo|\u043F\u0430\u0440\u043E\u043B\u044C|\u015Fifre|kata sandi|m\u1EADt kh\u1EA9u",
      "\u0643\u0644\u0645\u0629 (?:\u0627\u0644)?(?:\u0645\u0631\u0648\u0631|\u0633\u0631)|\u092A\u093E\u0938\u0935\u0930\u094D\u0921|\u5BC6\u7801|\u5BC6\u78BC|\u53E3\u4EE4|\u30D1\u30B9\u30EF\u30FC\u30C9|\u6697\u8A3C\u756A\u53F7|\uBE44\uBC00\uBC88\uD638",
      "\\b(?:t?otp|2 ?fa|mfa)\\b|one ?time ?(?:code|key)|two factor",
      "(?:verification|security|authentication|authenticator|auth|recovery|backup|sms|login) ?code",
      "(?:best\xE4tigungs|sicherheits|verifizierungs|einmal|verificatie)code|code de (?:v\xE9rification|s\xE9curit\xE9)",
      "c\xF3digo de (?:verifica|segur)|codice di (?:verifica|sicurezza)|kod weryfikacyjny|ov\u011B\u0159ovac\xED k\xF3d",
      "\u043A\u043E\u0434 (?:\u043F\u043E\u0434\u0442\u0432\u0435\u0440\u0436\u0434\u0435\u043D\u0438\u044F|\u043F\u0456\u0434\u0442\u0432\u0435\u0440\u0434\u0436\u0435\u043D\u043D\u044F)|do\u011Frulama kodu|verifieringskod|eng\xE5ngskod|engangskode",
      "bekr\xE6ftelseskode|bekreftelseskode|vahvistuskoodi|kode verifikasi|m\xE3 x\xE1c (?:minh|th\u1EF1c|nh\u1EADn)",
      "\u0631\u0645\u0632 \u0627\u0644\u062A\u062D\u0642\u0642|\u0938\u0924\u094D\u092F\u093E\u092A\u0928 \u0915\u094B\u0921|\u9A8C\u8BC1\u7801|\u9A57\u8B49\u78BC|(?:\u78BA\u8A8D|\u8A8D\u8A3C)\u30B3\u30FC\u30C9|\uC778\uC99D ?(?:\uBC88\uD638|\uCF54\uB4DC)",
      "\\d digit code|(?:seed|recovery) phrase|\\bmnemonic\\b|\\bsecret\\b|security answer",
      "(?:private|api|access) ?key|(?:access|api|auth) ?token",
      "api (?:schl\xFCssel|sleutel|\u043A\u043B\u044E\u0447|anahtar|nyckel|n\xF8gle|n\xF8kkel|avain|kl\xED\u010D|\u5BC6\u94A5|\u91D1\u9470|\u30AD\u30FC|\uD0A4)|api(?:\u5BC6\u94A5|\u91D1\u9470|\u30AD\u30FC)",
      "(?:cl\xE9|clave|chave|chiave|klucz|\u043A\u043B\u044E\u0447|kunci|kh\xF3a|\u0645\u0641\u062A\u0627\u062D) (?:de |d |da )?api",
      "\\b(?:cvv|cvc|csc|cvn|ccv)\\b|card ?(?:number|num\\b|no\\b|code|verification|expir)",
      "\\bcc ?(?:number|num|no|exp)\\b|(?:credit|debit) ?card(?: \\d)?$|kartennummer|num\xE9ro de carte"
    ].join("|")
  );
  var ABOUT_SECRETS = /^(?:search|filter)\b|\b(?:hint|length|name|policy|method|type)$/;
  var SMALL_PIN = /(?<!\b(?:map|location|drop|marker|gpio|board|output|a|this|to) )\bm?pin(?: (?:\d+|number|input|field|digit|box|entry|again|confirm\w*|repeat|new|old|value|required|optional|eingeben))*$/;
  var CAPITAL_PIN = /\b[Mm]?PIN\b/;
  var POSTAL_PIN = /^(?!.*(?:card|carte|karte|\bsim\b|bank|secur|secret)).*\bpin ?code/;
  function mentionsSecret(hint) {
    if (!hint) return false;
    const spaced = hint.trimStart().slice(0, MAX_HINT).replace(new RegExp("(\\p{Ll})(\\p{Lu})|(\\p{L})(\\d)", "gu"), "$1$3 $2$4").replace(/[^\p{L}\p{M}\d]+/gu, " ").trim();
    const words2 = spaced.toLowerCase();
    const isPin = SMALL_PIN.test(words2) || CAPITAL_PIN.test(spaced) && spaced !== spaced.toUpperCase() && !POSTAL_PIN.test(words2);
    return (isPin || SECRET_WORDS.test(words2)) && !ABOUT_SECRETS.test(words2);
  }

  // extension/page/dom/secret-fields.ts
  function isSecretField(element) {
    if (knownSecrets.has(element)) return true;
    if (!takesValue(element)) return false;
    if (!looksSecret(element) && !replacesSecret(element)) return false;
    remember(element);
    return true;
  }
  function rememberPasswordFields() {
    let left = MAX_INPUTS;
    for (const field of inputs) {
      if (left-- === 0) return;
      if (field.type === "password" && !knownSecrets.has(field)) remember(field);
    }
  }
  var inputs = document.getElementsByTagName("input");
  var MAX_INPUTS = 5e3;
  var MAX_REMEMBERED = 1e3;
  var VALUELESS = new Set("button checkbox color file image radio range reset submit".split(" "));
  var SECRET_AUTOCOMPLETE = /\b(?:(?:current|new)-password|one-time-code|cc-(?:number|csc|exp(?:-month|-year)?))\b/i;
  var HAS_LIST = "select, [list], [role=combobox], [role=combobox] *, [aria-haspopup=listbox], [aria-autocomplete=list]";
  var knownSecrets = /* @__PURE__ */ new WeakSet();
  var names = /* @__PURE__ */ new Set();
  var positions = /* @__PURE__ */ new WeakMap();
  var labels = domCached(() => /* @__PURE__ */ new Map());
  var TEXT_FIELDS = 'input:not([type="checkbox"], [type="hidden"], [type="submit"], [type="button"])';
  function takesValue(element) {
    if (element instanceof HTMLInputElement) return !VALUELESS.has(element.type);
    if (element instanceof HTMLTextAreaElement || element instanceof HTMLSelectElement) return true;
    const editable = attributeOf(element, "contenteditable");
    return editable !== null && editable !== "false";
  }
  function looksSecret(field) {
    if (field instanceof HTMLInputElement && ["password", "hidden"].includes(field.type)) return true;
    const autocomplete = attributeOf(field, "autocomplete") ?? "";
    const onlyStopsAutofill = autocomplete === "new-password" && matches(field, HAS_LIST);
    if (SECRET_AUTOCOMPLETE.test(autocomplete) && !onlyStopsAutofill) return true;
    const masking = getComputedStyle(field).getPropertyValue("-webkit-text-security");
    if (masking !== "" && masking !== "none") return true;
    if (isLabelled(field) || isCodeBox(field, isLabelled)) return true;
    return field instanceof HTMLInputElement && hasRevealButton(field);
  }
  function isLabelled(field) {
    return hintsOf(field).some(mentionsSecret);
  }
  function hintsOf(field) {
    const hints = [
      "name",
      "id",
      "aria-label",
      "placeholder",
      "title"
    ].map((name) => attributeOf(field, name));
    const root = field.getRootNode();
    for (const id of attributeOf(field, "aria-labelledby")?.split(/\s+/, 8) ?? []) {
      hints.push(field.isConnected ? root.getElementById(id)?.textContent : null);
    }
    const around = field.closest("label");
    for (const label of [...around ? [around] : [], ...labelsIn(root).get(field.id) ?? []])
      hints.push(labelText(label));
    const before = field.previousElementSibling;
    if (before instanceof HTMLLabelElement && !before.control) hints.push(before.textContent);
    if (root instanceof ShadowRoot) {
      for (const name of ["type", "name", "label"]) hints.push(attributeOf(root.host, name));
    }
    return hints;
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
  function labelText(label) {
    return Array.from(
      label.childNodes,
      (child) => child instanceof HTMLSelectElement || child instanceof HTMLTextAreaElement ? "" : child.textContent
    ).join(" ");
  }
  function hasRevealButton(field) {
    if (field.type !== "text") return false;
    for (const container of nearestContainers(field)) {
      if (!(container instanceof Element) || tagOf(container) === "body" || container.childElementCount > 8)
        break;
      if (fieldsIn(container).length > 1) break;
      for (const control of queryAll(container, 'button, label, [role="button"], [role="switch"]')) {
        const name = control.ariaLabel ?? attributeOf(control, "title") ?? control.textContent;
        if (/\b(?:show|hide|toggle|reveal)\b/i.test(name) && mentionsSecret(name)) return true;
      }
    }
    return false;
  }
  function replacesSecret(field) {
    if (namesOf(field).some((name) => names.has(name))) return true;
    if (!(field instanceof HTMLInputElement) || field.type !== "text") return false;
    return nearestContainers(field).some(
      (container) => positions.get(container)?.some((former) => {
        if (former.element.isConnected) {
          const adjacent = [field.previousElementSibling, field.nextElementSibling].includes(
            former.element
          );
          return adjacent && former.element.checkVisibility() !== field.checkVisibility();
        }
        return fieldsIn(container)[former.index] === field;
      })
    );
  }
  function fieldsIn(container) {
    return container instanceof Element ? [...queryAll(container, TEXT_FIELDS)] : [...container.querySelectorAll(TEXT_FIELDS)];
  }
  function remember(field) {
    knownSecrets.add(field);
    if (field instanceof HTMLInputElement && field.type === "hidden") return;
    for (const name of namesOf(field)) if (names.size < MAX_REMEMBERED) names.add(name);
    for (const container of nearestContainers(field)) {
      const position = { element: field, index: fieldsIn(container).indexOf(field) };
      positions.set(container, [...(positions.get(container) ?? []).slice(-7), position]);
    }
  }
  function namesOf(field) {
    return ["id", "name"].flatMap((key) => {
      const value = attributeOf(field, key);
      return value ? [`${key}=${value.slice(0, MAX_HINT)}`] : [];
    });
  }
  function nearestContainers(field) {
    const parent = parentNodeOf(field);
    return [parent, parent && parentNodeOf(parent)].filter((container) => container !== null);
  }

  // extension/shared/wire.ts
  var MAX_PDF_BYTES = 67108864;
  var PDF_CHUNK_BYTES = 1048576;
  var MARK = {
    labelStart: "\uFDD1",
    labelEnd: "\uFDD2",
    superscriptStart: "\uFDD3",
    superscriptEnd: "\uFDD4",
    subscriptStart: "\uFDD5",
    subscriptEnd: "\uFDD6",
    struckStart: "\uFDD7",
    struckEnd: "\uFDD8",
    boldStart: "\uFDD9",
    boldEnd: "\uFDDA",
    selected: "\uFDE0",
    current: "\uFDE1",
    expanded: "\uFDE2",
    collapsed: "\uFDE3",
    pressed: "\uFDE4",
    invalid: "\uFDE5",
    disabled: "\uFDE6"
  };

  // extension/page/visibility/text/marks.ts
  var SOFT_SPACE = "\u200A";
  var LABEL = new RegExp(`${MARK.labelStart}[^${MARK.labelEnd}]*${MARK.labelEnd}?`, "g");
  var SCRIPT_AFTER_DIGIT = new RegExp(
    `(?<=\\d)[${MARK.superscriptStart}${MARK.subscriptStart}]`,
    "g"
  );
  var ANY_MARK = /[\uFDD1-\uFDEF]/g;
  function unmarked(text) {
    return text.replace(LABEL, "").replace(SCRIPT_AFTER_DIGIT, SOFT_SPACE).replace(ANY_MARK, "");
  }
  function marksIn(text) {
    return text.match(new RegExp(`${LABEL.source}|${ANY_MARK.source}`, "g"))?.join("") ?? "";
  }
  function unmarkedWithPowers(text) {
    return unmarked(text.replace(new RegExp(`(?<=\\d)${MARK.superscriptStart}`, "g"), "^"));
  }
  function spellScripts(text) {
    return text.replaceAll(MARK.superscriptStart, "^(").replaceAll(MARK.subscriptStart, "_(").replace(ANY_MARK, ")").replace(/([_^])\(([\p{L}\p{N}]+)\)/gu, "$1$2");
  }
  function cutOutsideLabel(text, max) {
    const start2 = text.lastIndexOf(MARK.labelStart, max - 1);
    return start2 > text.lastIndexOf(MARK.labelEnd, max - 1) ? start2 : max;
  }

  // extension/page/elements/match-key.ts
  var MAX_NAME_TEXT = 600;
  var REDACTION_LABEL = /\[redacted:[a-z_]*\]/i;
  function collapseWhitespace(text) {
    return text.replace(/\s+/g, (run2) => run2 === SOFT_SPACE ? run2 : " ").trim();
  }
  function spellingsOf(text) {
    return text.includes(SOFT_SPACE) ? [" ", ""].map((gap) => text.replaceAll(SOFT_SPACE, gap)) : [text];
  }
  function matchKey(text) {
    const folded = /[^\t\n -~]/.test(text) ? foldUnicode(text) : text.toLowerCase();
    return folded.replace(/\s+/g, " ").trim();
  }
  function compactKey(text) {
    return matchKey(text).replaceAll(" ", "");
  }
  var INVISIBLE = /(?![\t-\r\u0085\uFDD0])[\p{DI}\p{Cc}\p{NChar}\uFFF9-\uFFFB]/gu;
  function foldUnicode(text) {
    return text.replace(INVISIBLE, "").normalize("NFKC").toLowerCase().replaceAll("\u03C2", "\u03C3").replace(/[\u2018-\u201B\u02BC\u2032]/g, "'").replace(/[\u201C-\u201F\u00AB\u00BB]/g, '"').replace(/[\u2010-\u2015\u2212]/g, "-").replaceAll("\x85", " ");
  }

  // extension/page/dom/labels.ts
  var MAX_LABELS = 16;
  function labelsOf(element) {
    if (!matches(element, "button, input, select, textarea")) return [];
    return labelsIn2(rootOf(element)).get(element) ?? [];
  }
  var labelsIn2 = cachedPerNode((root) => {
    const labels2 = /* @__PURE__ */ new Map();
    for (const label of root.querySelectorAll("label")) {
      const { control } = label;
      labels2.set(control, [...(labels2.get(control) ?? []).slice(0, MAX_LABELS - 1), label]);
    }
    return labels2;
  });

  // extension/page/dom/drawn-codes.ts
  var PIECE = /^\s*(?:[\p{L}\p{N}]|\d[\d\s-]{1,14}|[A-Z\d]{4,10})\s*$/u;
  var MAX_PIECE = 32;
  var MAX_INPUTS2 = 5e3;
  var INPUT_LEVELS = 3;
  var TEXT_LEVELS = 6;
  var MAX_NODES2 = 150;
  var MIN_SLOTS = 4;
  var MAX_SLOTS = 10;
  var PRESSABLE = "a, button, [role=button], [role=link], [role=tab], [role=option]";
  function isDrawnCode(node) {
    if (node.length > MAX_PIECE) return false;
    const inputs2 = inputsByContainer(rootOf(node));
    if (inputs2.size === 0 || !PIECE.test(node.data)) return false;
    let container = flatParent(node);
    for (let level = 0; container && level < TEXT_LEVELS; level++) {
      const input = inputs2.get(container);
      if (input === null) break;
      if (input && drawnIn(container).has(node)) return true;
      container = flatParent(container);
    }
    return false;
  }
  var inputsByContainer = cachedPerNode((root) => {
    const containers = /* @__PURE__ */ new Map();
    let left = MAX_INPUTS2;
    const mirrors = /* @__PURE__ */ new Map();
    for (const input of root instanceof ShadowRoot ? root.querySelectorAll("input") : ALL) {
      if (left-- === 0) break;
      if (!mayHoldCode(input)) continue;
      const found = input.type === "hidden" ? mirrors : containers;
      let container = flatParent(input);
      for (let level = 0; container && level < INPUT_LEVELS && !isRootOrBody(container); level++) {
        found.set(container, found.has(container) ? null : input);
        container = flatParent(container);
      }
    }
    return new Map([...mirrors, ...containers]);
  });
  var ALL = document.getElementsByTagName("input");
  function mayHoldCode(input) {
    if (input.type === "hidden") return mentionsSecret(input.name);
    return ["text", "tel", "number", "password"].includes(input.type);
  }
  var drawnIn = cachedPerNode((container) => {
    const input = inputsByContainer(rootOf(container)).get(container);
    if (!input || !isUnseen(input)) return /* @__PURE__ */ new Set();
    const nodes = [];
    for (const node of flatDescendants(container)) if (nodes.push(node) > MAX_NODES2) return /* @__PURE__ */ new Set();
    const slots = slotsAmong(nodes.filter(isElement));
    const hasSlotEach = slots.length === input.maxLength;
    const isNamed = () => mentionsSecret(attributeOf(container, "aria-label"));
    if (!hasSlotEach && !isSecretField(input) && !isNamed()) return /* @__PURE__ */ new Set();
    const isDrawn = (node) => {
      const parent = flatParent(node);
      return !!parent && (slots.some((slot) => slot.contains(node)) || liesUnder(parent, input));
    };
    return new Set(nodes.filter(isText).filter(isDrawn));
  });
  function isUnseen(input) {
    const { width, height, right, bottom } = boxOf(input);
    const style = getComputedStyle(input);
    const isClear = (color) => /^rgba\(.*, 0\)$/.test(color);
    return Math.min(width, height) <= 8 || right + scrollX <= 0 || bottom + scrollY <= 0 || Number(style.opacity) <= 0.1 || !input.checkVisibility({ checkOpacity: true, checkVisibilityCSS: true }) || isClear(style.color) || isClear(style.webkitTextFillColor) || Math.abs(parseFloat(style.textIndent)) > 100 || parseFloat(style.fontSize) < 2;
  }
  function slotsAmong(elements2) {
    const groups = /* @__PURE__ */ new Map();
    for (const element of elements2) {
      const { width, height } = boxOf(element);
      const holdsOne = width > 0 && element.textContent.replace(/[\s|]/g, "").length <= 1;
      if (!holdsOne || width > height * 3 || matches(element, `input, ${PRESSABLE}`)) continue;
      const key = `${element.localName} ${Math.round(height / 4)}`;
      const group = groups.get(key) ?? [];
      const isSeparator = /^\s*[-–·]\s*$/.test(element.textContent);
      if (!isSeparator && !group.at(-1)?.contains(element)) groups.set(key, [...group, element]);
    }
    const rows2 = [...groups.values()].filter(
      ({ length }) => length >= MIN_SLOTS && length <= MAX_SLOTS
    );
    return rows2[0] ?? [];
  }
  function liesUnder(element, input) {
    const [own, field] = [boxOf(element), boxOf(input)];
    const [x, y] = [(own.left + own.right) / 2, (own.top + own.bottom) / 2];
    const isInside2 = x > field.left && x < field.right && y > field.top && y < field.bottom;
    return isInside2 && !matches(element, `label, ${PRESSABLE}`);
  }

  // extension/page/dom/selector-rules.ts
  var REDACTED = "\uFDD0";
  function setSelectorRules(selectors) {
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
  function matchesSelectorRule(element) {
    for (const rule of rules) if (matches(element, rule)) return true;
    return false;
  }
  function isRedacted(element) {
    if (rules.length === 0) return false;
    const known2 = redactedCache();
    const path = [];
    let redacted;
    for (let at = element; at && redacted === void 0; at = flatParent(at)) {
      path.push(at);
      redacted = known2.get(at) ?? (matchesSelectorRule(at) || void 0);
    }
    for (const at of path) known2.set(at, redacted ?? false);
    return redacted ?? false;
  }
  function stripMarks(text) {
    return text.replace(/[\uFDD0-\uFDEF]/g, "");
  }
  var rules = [];
  var redactedCache = domCached(() => /* @__PURE__ */ new Map());

  // extension/page/visibility/icon-fonts.ts
  function isIconText(text, style) {
    if (text.length > MAX_LENGTH) return false;
    if (PRIVATE_USE.test(text)) return true;
    const word = LIGATURE.exec(text)?.[1];
    if (word === void 0) return false;
    const family = style.fontFamily;
    return ICON_FAMILY.test(family) || webFonts().has(family) && isOneGlyph(word, family);
  }
  function withoutPrivateUse(text) {
    return text.replace(new RegExp("\\p{Co}[\\uFE0E\\uFE0F]?", "gu"), "");
  }
  var MAX_LENGTH = 200;
  var PRIVATE_USE = new RegExp("^\\s*(?:\\p{Co}\\s*)+$", "u");
  var LIGATURE = /^\s*(\d{0,3}[a-z][a-z\d_-]{1,50})\s*$/;
  var ICON_FAMILY = /\bicon|icons\b|symbols\b/i;
  var EM = 100;
  var webFonts = domCached(() => {
    const families = /* @__PURE__ */ new Set();
    document.fonts.forEach(({ family, status }) => {
      if (status === "loaded") families.add(family.replaceAll('"', ""));
    });
    return families;
  });
  var canvas = null;
  var measuredFamily = domCached(() => ({ name: "" }));
  var verdicts = domCached(() => /* @__PURE__ */ new Map());
  function isOneGlyph(word, family) {
    const key = `${word} ${family}`;
    let verdict = verdicts().get(key);
    if (verdict === void 0) {
      const context = canvas ??= new OffscreenCanvas(1, 1).getContext("2d");
      if (!context) return false;
      if (family !== measuredFamily().name) context.font = `${EM}px "${family}"`;
      measuredFamily().name = family;
      const widthOf = (text) => context.measureText(text).width;
      const width = widthOf(word);
      const apart = () => word.split("").reduce((sum, letter) => sum + widthOf(letter), 0);
      verdict = width > EM * 0.6 && width < EM * 1.4 && Math.abs(apart() - width) > width * 0.6;
      verdicts().set(key, verdict);
    }
    return verdict;
  }

  // extension/page/visibility/style-sharing.ts
  function styleKey(element, tag) {
    if (shadowRootOf(element, tag)) return "apart";
    if (++lookups().count < MIN_ELEMENTS) return "own";
    const page = sheetAnalysis();
    if (!page) return "apart";
    if (!PLAIN_TAGS.has(tag) || !(element instanceof HTMLElement)) return "own";
    let kind = tag;
    let hasId = false;
    if (element.hasAttributes()) {
      for (const name of element.getAttributeNames()) {
        if (name === "class") kind += ` .${element.className}\0`;
        else if (name === "href" || name === "open") kind += ` ${name}`;
        else if (name === "id") hasId = true;
        else if (!PLAIN_ATTRIBUTE.test(name)) return "own";
      }
    }
    if (page.animated.has(element)) return "own";
    if (hasId) kind += " id";
    let tests = page.tests.get(kind);
    if (!tests) {
      if (page.tests.size >= MAX_KINDS) return "own";
      page.tests.set(kind, tests = testsFor(element, page.distinguishing));
    }
    if (tests.any === "" || !element.matches(tests.any)) return { shared: kind };
    return { shared: kind + tests.each.map((one) => element.matches(one) ? "+" : "-").join("") };
  }
  var MAX_RULES = 3e3;
  var MAX_DISTINGUISHING = 300;
  var MAX_KINDS = 300;
  var MAX_SELECTOR = 2e3;
  var MIN_ELEMENTS = 200;
  var PLAIN_TAGS = new Set(
    "a abbr article aside b blockquote br button cite code dd details div dl dt em footer h1 h2 h3 h4 h5 h6 header i kbd label li nav ol p pre section small span strong sub summary sup table tbody td th tr u ul var wbr".split(" ")
  );
  var PLAIN_ATTRIBUTE = /^(?:title|role|rel|target|tabindex|scope|(?:data|aria)-.*)$/;
  var BY_ANCESTRY = /^(?:[\w\s.,>*-]|\\.)*$/;
  var UNIFORM_FUNCTIONS = new Set(
    "blur brightness calc clamp color cubic-bezier drop-shadow grayscale hsl hsla inset invert linear-gradient max min minmax oklch radial-gradient rect repeat rgb rgba rotate scale steps translate translateX translateY url".split(" ")
  );
  var UNCACHED_PROPERTY = /^(?:--|margin|padding|border|outline|text-decoration-(?!line)|cursor|box-shadow|content$|(?:min-|max-)?(?:width|height))/;
  var lookups = domCached(() => ({ count: 0 }));
  var sheetAnalysis = domCached(() => {
    const distinguishing = distinguishingSelectors();
    if (!distinguishing || distinguishing.length > MAX_DISTINGUISHING) return null;
    const effects = document.getAnimations().map(({ effect }) => effect);
    const animated = new Set(
      effects.map((effect) => effect instanceof KeyframeEffect ? effect.target : null)
    );
    return { distinguishing: distinguishing.map(withSubject), tests: /* @__PURE__ */ new Map(), animated };
  });
  function testsFor(element, distinguishing) {
    const each = distinguishing.filter(({ subject }) => element.matches(subject)).map(({ selector }) => selector);
    return { any: each.join(), each };
  }
  function withSubject(selector) {
    const last = maskNested(selector).split(/[ >+~]/).at(-1) ?? "";
    const tag = /^[a-z\d]+(?=$|[.#:])/.exec(last)?.[0] ?? "*";
    const classes = last.match(/\.[a-z][\w-]*(?=$|[.#:])/gi)?.join("") ?? "";
    return { selector, subject: tag + classes + (last.includes("#") ? "[id]" : "") };
  }
  function distinguishingSelectors() {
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
            if (BY_ANCESTRY.test(selector) && isUniform(style.cssText)) continue;
            const names2 = [...style].filter((name) => !UNCACHED_PROPERTY.test(name));
            if (!names2.every((name) => isUniform(style.getPropertyValue(name)))) return null;
            if (names2.length === 0) continue;
            if (/&|:scope/.test(selector) || selector.length > MAX_SELECTOR) return null;
            for (const one of splitList(selector)) {
              if (!BY_ANCESTRY.test(one) && !maskNested(one).includes("::")) selectors.add(one);
            }
          } else if (rule instanceof CSSImportRule) {
            if (rule.cssText.includes("scope")) return null;
            add(rule.styleSheet);
          } else if (GROUPING_RULES.has(rule.constructor.name)) {
            lists.push(rule.cssRules);
          } else if (!SELECTORLESS_RULES.has(rule.constructor.name)) {
            return null;
          }
        }
      }
    } catch {
      return null;
    }
    return [...selectors];
  }
  function isUniform(css2) {
    if (/^$|\\|\dcq/i.test(css2)) return false;
    const calls = css2.match(/(?<![\w-])[\w-]+(?=\()/g) ?? [];
    return calls.every((name) => UNIFORM_FUNCTIONS.has(name));
  }
  function maskNested(selector) {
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
    return maskNested(list).split(",").map(({ length }) => list.slice(at, (at += length + 1) - 1).trim());
  }
  var GROUPING_RULES = /* @__PURE__ */ new Set(["CSSMediaRule", "CSSSupportsRule", "CSSLayerBlockRule"]);
  var SELECTORLESS_RULES = /* @__PURE__ */ new Set([
    "CSSFontFaceRule",
    "CSSKeyframesRule",
    "CSSLayerStatementRule",
    "CSSPageRule",
    "CSSPropertyRule",
    "CSSCounterStyleRule"
  ]);

  // extension/page/visibility/pseudo-rules.ts
  function mayGenerateText(element, tag) {
    const hosts = knownHosts();
    return hosts === null || matches(element, hosts.any) || hasShadowStyles(element, tag);
  }
  function pseudosWithText({ element, nearShadow }) {
    const hosts = knownHosts();
    if (hosts === null || nearShadow) return PSEUDOS;
    if (!matches(element, hosts.any)) return NONE;
    return PSEUDOS.filter((pseudo) => matches(element, hosts[pseudo]));
  }
  var PSEUDOS = ["::marker", "::before", "::after"];
  var NONE = [];
  function knownHosts() {
    return ++lookups2().count < MIN_ELEMENTS2 ? null : hostSelectors();
  }
  var MIN_ELEMENTS2 = 200;
  var MAX_RULES2 = 3e4;
  var MAX_SELECTORS = 200;
  var PSEUDO = /::(?:before|after|marker)$/;
  var lookups2 = domCached(() => ({ count: 0 }));
  function hasShadowStyles(element, tag) {
    if (rootOf(element) !== document || shadowRootOf(element, tag)) return true;
    const parent = parentNodeOf(element);
    return parent !== null && isElement(parent) && shadowRootOf(parent) !== null;
  }
  var hostSelectors = domCached(() => {
    const selectors = /* @__PURE__ */ new Set(["q::before", "q::after"]);
    const lists = [];
    let left = MAX_RULES2;
    try {
      for (const sheet2 of [...document.styleSheets, ...document.adoptedStyleSheets])
        lists.push({ rules: sheet2.cssRules, nested: false });
      for (let list = lists.pop(); list; list = lists.pop()) {
        if ((left -= list.rules.length) < 0) return null;
        for (const rule of list.rules) {
          const isStyle = rule instanceof CSSStyleRule;
          if (isStyle && /::(?:before|after|marker)/.test(rule.selectorText) && hasText(rule)) {
            if (list.nested || /&|:scope/.test(rule.selectorText)) return null;
            for (const one of splitList(rule.selectorText)) {
              if (PSEUDO.test(one)) selectors.add(one);
            }
          }
          if (rule instanceof CSSImportRule) {
            if (rule.styleSheet) lists.push({ rules: rule.styleSheet.cssRules, nested: list.nested });
          } else if (isStyle || rule instanceof CSSGroupingRule) {
            const nested = list.nested || isStyle || rule.constructor.name === "CSSScopeRule";
            if (rule.cssRules.length > 0) lists.push({ rules: rule.cssRules, nested });
          }
        }
      }
    } catch {
      return null;
    }
    if (selectors.size > MAX_SELECTORS) return null;
    const hostsOf = (ending) => {
      const hosts = [...selectors].filter((one) => one.endsWith(ending)).map((one) => one.replace(PSEUDO, "").replace(/(?<=^|[ >+~])$/, "*"));
      return `:is(${[...new Set(hosts)].join()})`;
    };
    return {
      any: hostsOf(""),
      "::marker": hostsOf("::marker"),
      "::before": hostsOf("::before"),
      "::after": hostsOf("::after")
    };
  });
  function hasText({ style, cssRules }) {
    const content = withoutPrivateUse(style.content);
    const counts = style.counterIncrement + style.counterReset + style.counterSet !== "";
    return counts || cssRules.length > 0 || !/^(?:|none|normal|" ?")$/.test(content);
  }

  // extension/page/visibility/color.ts
  var TRANSPARENT = [0, 0, 0, 0];
  var MIN_OPACITY = 0.08;
  function parseColor(css2) {
    if (css2 === "rgba(0, 0, 0, 0)") return TRANSPARENT;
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
  function composite(top2, under) {
    const alpha = top2[3];
    if (alpha >= 1) return top2;
    if (alpha <= 0) return under;
    const mix = (channel) => top2[channel] * alpha + under[channel] * (1 - alpha);
    return [mix(0), mix(1), mix(2), 1];
  }
  function hasContrast(textColor, backdrop, opacity) {
    const alpha = textColor[3] * opacity;
    const red = textColor[0] - backdrop[0];
    const green = textColor[1] - backdrop[1];
    const blue = textColor[2] - backdrop[2];
    return alpha * Math.sqrt(0.3 * red * red + 0.59 * green * green + 0.11 * blue * blue) >= MIN_CONTRAST;
  }
  var MIN_CONTRAST = 20;
  var parsed = /* @__PURE__ */ new Map();
  var canvas2 = null;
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
    canvas2 ??= new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
    if (!canvas2) return TRANSPARENT;
    canvas2.clearRect(0, 0, 1, 1);
    canvas2.filter = filter;
    canvas2.fillStyle = "transparent";
    canvas2.fillStyle = css2;
    canvas2.fillRect(0, 0, 1, 1);
    const [red = 0, green = 0, blue = 0, alpha = 0] = canvas2.getImageData(0, 0, 1, 1).data;
    return [red, green, blue, alpha / 255];
  }

  // extension/page/visibility/background.ts
  function backgroundOf(style) {
    const color = parseColor(style.backgroundColor);
    const image = style.backgroundImage;
    const clipsToText = (color[3] > 0 || image !== "none") && style.backgroundClip.includes("text");
    return { color, image, clipsToText, sized: image !== "none" && style.backgroundSize !== "auto" };
  }

  // extension/page/visibility/cached-style.ts
  var CachedStyle = class _CachedStyle {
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
    /** The styles of its children, by style key. Null if its children may not share styles. */
    children;
    style;
    visibility;
    cachedTextColor;
    cachedBackground;
    textSecurity;
    whiteSpace;
    decoration;
    weight;
    alignment;
    family;
    listStyle;
    /** `parent` is null at the root. */
    static of(element, tag, parent) {
      if (!parent)
        return new _CachedStyle(getComputedStyle(element), tag, styleKey(element, tag) !== "apart");
      if (!parent.children) return new _CachedStyle(getComputedStyle(element), tag, false);
      const key = styleKey(element, tag);
      if (typeof key === "string")
        return new _CachedStyle(getComputedStyle(element), tag, key === "own");
      let cachedStyle = parent.children.get(key.shared);
      if (!cachedStyle)
        parent.children.set(
          key.shared,
          cachedStyle = new _CachedStyle(getComputedStyle(element), tag, true)
        );
      return cachedStyle;
    }
    static ofPseudo(style) {
      return new _CachedStyle(style, "", false);
    }
    constructor(style, tag, childrenShare) {
      this.style = style;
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
    get textColor() {
      return this.cachedTextColor ??= parseColor(
        this.style.getPropertyValue("-webkit-text-fill-color")
      );
    }
    get background() {
      return this.cachedBackground ??= backgroundOf(this.style);
    }
    /** `-webkit-text-security` draws its text as dots. */
    get masked() {
      return (this.textSecurity ??= this.style.getPropertyValue("-webkit-text-security")) !== "none";
    }
    get struck() {
      return (this.decoration ??= this.style.textDecorationLine).includes("line-through");
    }
    get bold() {
      return (this.weight ??= Number(this.style.fontWeight)) >= 600;
    }
    get verticalAlign() {
      return this.alignment ??= this.style.verticalAlign;
    }
    /** The first choice, without quotes. */
    get fontFamily() {
      return this.family ??= this.style.fontFamily.replace(/,.*|"/g, "");
    }
    get listStyleType() {
      return this.listStyle ??= this.style.listStyleType;
    }
    get preservesWhiteSpace() {
      return (this.whiteSpace ??= this.style.getPropertyValue("white-space-collapse")) !== "collapse";
    }
  };
  var UNCLIPPED = /* @__PURE__ */ new Set([
    "inline",
    "table-row",
    "table-row-group",
    "table-header-group",
    "table-footer-group"
  ]);

  // extension/page/visibility/rect.ts
  var INFINITE_RECT = {
    left: -Infinity,
    top: -Infinity,
    right: Infinity,
    bottom: Infinity
  };
  var EMPTY_RECT = {
    left: Infinity,
    top: Infinity,
    right: -Infinity,
    bottom: -Infinity
  };
  function intersect(a, b) {
    if (b === INFINITE_RECT) return a;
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

  // extension/page/visibility/clip-shapes.ts
  function clipRect(clip, box) {
    const [top2, right, bottom, left] = clip.slice("rect(".length, -1).split(/,? /).map(parseFloat);
    const edge = (from, by, auto) => by === void 0 || Number.isNaN(by) ? auto : from + by;
    return {
      left: edge(box.left, left, box.left),
      top: edge(box.top, top2, box.top),
      right: edge(box.left, right, box.right),
      bottom: edge(box.top, bottom, box.bottom)
    };
  }
  function clipPathRect(clipPath, box) {
    const [, shape, inside = ""] = /^(\w+)\((.*)\)/.exec(clipPath) ?? [];
    const terms = (text) => text.match(/calc\([^()]*\)|[^\s,]+/g) ?? [];
    const x = (term = "50%") => toPixels(term, box.width);
    const y = (term = "50%") => toPixels(term, box.height);
    let edges = [0, 0, box.width, box.height];
    if (shape === "inset") {
      const [top3, right2 = top3, bottom2 = top3, left2 = right2] = terms(inside.split(" round ")[0] ?? "");
      edges = [x(left2), y(top3), box.width - x(right2), box.height - y(bottom2)];
    } else if (shape === "circle" || shape === "ellipse") {
      const [radii = [], centre = []] = inside.split(/\bat /).map(terms);
      const diagonal = Math.hypot(box.width, box.height) / Math.SQRT2;
      const across = toPixels(radii[0] ?? "", shape === "circle" ? diagonal : box.width);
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
      if (polygonAreaBound(xs, ys) < 1) return EMPTY_RECT;
      edges = [Math.min(...xs), Math.min(...ys), Math.max(...xs), Math.max(...ys)];
    } else if (shape === "path" && !/[1-9]/.test(inside)) {
      return EMPTY_RECT;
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
  function toPixels(term, whole) {
    const parts = [...term.replace(/([+-]) /g, "$1").matchAll(/([+-]?[\d.]+(?:e[+-]?\d+)?)(%|px)/g)];
    if (parts.length === 0) return NaN;
    return parts.reduce((sum, [, n, unit2]) => sum + Number(n) * (unit2 === "%" ? whole / 100 : 1), 0);
  }
  function polygonAreaBound(xs, ys) {
    const [x0 = 0, y0 = 0] = [xs[0], ys[0]];
    return xs.reduce((sum, x, index) => {
      const [y = y0, nextX = x0, nextY = y0] = [ys[index], xs[index + 1], ys[index + 1]];
      return sum + Math.abs((x - x0) * (nextY - y0) - (nextX - x0) * (y - y0)) / 2;
    }, 0);
  }

  // extension/page/dom/fallback-size.ts
  var FALLBACK_SIZE = { width: 1280, height: 800 };
  var FALLBACK_RULE = `@media (width: 0) { :root {
  width: ${FALLBACK_SIZE.width}px !important;
  height: ${FALLBACK_SIZE.height}px !important;
  transform: scale(1) !important;
} }`;
  var sheet;
  function hasZeroViewport() {
    return window === top && innerWidth === 0;
  }
  function applyFallbackSize() {
    if (sheet || !hasZeroViewport()) return;
    sheet = new CSSStyleSheet();
    sheet.replaceSync(FALLBACK_RULE);
    document.adoptedStyleSheets.push(sheet);
  }

  // extension/page/visibility/overflow.ts
  function viewportRect() {
    if (hasZeroViewport())
      return { left: 0, top: 0, right: FALLBACK_SIZE.width, bottom: FALLBACK_SIZE.height };
    const page = document.scrollingElement;
    const [right, bottom] = page ? [page.clientWidth, page.clientHeight] : [innerWidth, innerHeight];
    return { left: 0, top: 0, right, bottom };
  }
  function viewportOwner() {
    const root = document.documentElement;
    const body = document.body;
    return body && getComputedStyle(root).overflow === "visible" ? body : root;
  }
  function scrollablePageRect(owner) {
    const view = viewportRect();
    if (!overlaps(view, view, MIN_OPENING, MIN_OPENING)) return EMPTY_RECT;
    const page = document.scrollingElement ?? document.documentElement;
    const { overflowX, overflowY } = getComputedStyle(owner);
    const flow = getComputedStyle(document.querySelector("body") ?? page);
    const locked = (overflow) => clips(overflow) && !hasOpenDialog();
    const fromRight = flow.direction === "rtl" || flow.writingMode.endsWith("-rl");
    const [left, right] = clips(overflowX) ? [0, view.right] : scrollRange(0, view.right, scrollX, scrollMetric(page, "scrollWidth"), fromRight);
    const [top2, bottom] = locked(overflowY) ? [0, view.bottom] : [-scrollY, Infinity];
    return { left, top: top2, right, bottom };
  }
  function scrollableRect(element, style, outer, contained) {
    const box = boxOf(element);
    const [x, y] = [style.overflowX, style.overflowY];
    const scrollport = intersect(outer, {
      left: x === "visible" && !contained ? -Infinity : box.left,
      right: x === "visible" && !contained ? Infinity : box.right,
      top: y === "visible" && !contained ? -Infinity : box.top,
      bottom: y === "visible" && !contained ? Infinity : box.bottom
    });
    if (!overlaps(scrollport, scrollport, MIN_OPENING, MIN_OPENING)) return EMPTY_RECT;
    let { left, top: top2, right, bottom } = scrollport;
    const width = scrollMetric(element, "scrollWidth");
    if (scrolls(x) && width > scrollMetric(element, "clientWidth")) {
      const fromRight = style.direction === "rtl" !== (style.flexDirection === "row-reverse") || style.writingMode.endsWith("-rl");
      [left, right] = scrollRange(
        box.left,
        box.right,
        scrollMetric(element, "scrollLeft"),
        width,
        fromRight
      );
    }
    const height = scrollMetric(element, "scrollHeight");
    if (scrolls(y) && height > scrollMetric(element, "clientHeight")) {
      const fromBottom = style.flexDirection === "column-reverse";
      [top2, bottom] = scrollRange(
        box.top,
        box.bottom,
        scrollMetric(element, "scrollTop"),
        height,
        fromBottom
      );
    }
    return { left, top: top2, right, bottom };
  }
  var MIN_OPENING = 3;
  function scrolls(overflow) {
    return overflow === "auto" || overflow === "scroll";
  }
  function clips(overflow) {
    return overflow === "hidden" || overflow === "clip";
  }
  function hasOpenDialog() {
    const dialogs = document.querySelectorAll(
      'dialog, [role="dialog"], [role="alertdialog"], [aria-modal="true"]'
    );
    return [...dialogs].some(hasLayoutBox);
  }
  function scrollRange(start2, end, scrolled, size, reversed) {
    return reversed || scrolled < -1 ? [end - scrolled - size - SCROLLBAR_WIDTH, end - scrolled] : [start2 - scrolled, Math.max(end, start2 - scrolled + size + SCROLLBAR_WIDTH)];
  }
  var SCROLLBAR_WIDTH = 20;

  // extension/page/visibility/render-state.ts
  var RenderState = class _RenderState {
    constructor(element, tag, parent, pseudo) {
      this.element = element;
      this.tag = tag;
      this.parent = parent;
      this.pseudo = pseudo;
      if (pseudo) [this.liveStyle, this.bounds] = [pseudo.style, pseudo.box];
      const cachedStyle = this.cachedStyle = pseudo ? CachedStyle.ofPseudo(pseudo.style) : CachedStyle.of(element, tag, parent?.cachedStyle ?? null);
      const { display, position, filter } = cachedStyle;
      this.nearShadow = parent?.nearShadow === true || shadowRootOf(element, tag) !== null;
      this.opacity = parent?.opacity ?? 1;
      this.boxClip = this.contentClip = parent?.contentClip ?? pageClip().rect;
      this.filtered = filter === "none" ? parent?.filtered ?? null : this;
      this.positioned = position === "static" ? parent?.positioned ?? null : this;
      if (display === "none" || parent?.hides(element)) {
        this.hidden = true;
        return;
      }
      if (position === "absolute" || position === "fixed") {
        const inTopLayer = !pseudo && matches(element, ":modal, :popover-open");
        if (inTopLayer) this.opacity = 1;
        this.boxClip = _RenderState.containingBlockClip(inTopLayer ? null : parent, position);
        const clip = this.style.getPropertyValue("clip");
        if (clip !== "auto") this.hardClip = clipRect(clip, this.box);
      }
      this.opacity *= cachedStyle.opacity;
      if (filter !== "none") this.opacity *= filterOpacity(filter);
      if (cachedStyle.mask !== "none" && masksAll(cachedStyle.mask)) this.opacity = 0;
      if (cachedStyle.clipPath !== "none")
        this.hardClip = intersect(this.hardClip, clipPathRect(cachedStyle.clipPath, this.box));
      this.boxClip = this.contentClip = intersect(this.boxClip, this.hardClip);
      this.hidden = this.opacity < MIN_OPACITY || position !== "static" && display !== "inline" && this.showsBackface();
      this.contentsHidden = cachedStyle.contentVisibility === "hidden";
      if (pseudo) {
        if (cachedStyle.contained || !cachedStyle.overflows)
          this.contentClip = intersect(this.boxClip, pseudo.box);
      } else if (cachedStyle.contentVisibility === "auto") {
        this.contentClip = this.lazyContentRect();
      } else if ((cachedStyle.contained || !cachedStyle.overflows) && parent && element !== pageClip().owner) {
        this.contentClip = scrollableRect(element, this.style, this.boxClip, cachedStyle.contained);
      }
      if (position === "absolute") this.hidden ||= this.isFarOffPage();
    }
    element;
    tag;
    parent;
    pseudo;
    cachedStyle;
    /** Nothing inside can be seen, whatever its own style says. */
    hidden = false;
    /** The element may be seen, but not its children. */
    contentsHidden = false;
    /** Its own opacity times its ancestors'. */
    opacity;
    /** Where its own box can be seen. */
    boxClip;
    /** Where its content can be seen. */
    contentClip;
    /** The nearest inclusive ancestor that has a filter. */
    filtered;
    /** The nearest inclusive ancestor that is positioned. */
    positioned;
    /** It or an ancestor has a shadow root, whose sheets may style it. */
    nearShadow;
    /** What is painted behind its content. `backdropOf` fills this in. */
    backdrop = null;
    /** How much its own and its ancestors' transforms shrink it. `scaleOf` fills this in. */
    totalScale = null;
    /** From `clip` and `clip-path`, which also clip positioned descendants. */
    hardClip = INFINITE_RECT;
    clipByPosition = null;
    liveStyle = null;
    bounds = null;
    get display() {
      return this.cachedStyle.display;
    }
    /** For the properties that are seldom needed, or that depend on layout. */
    get style() {
      return this.liveStyle ??= getComputedStyle(this.element);
    }
    get box() {
      return this.bounds ??= boxOf(this.element);
    }
    /** Whether this child is hidden, whatever its own style says. */
    hides(child) {
      if (this.hidden || this.contentsHidden) return true;
      if (this.tag !== "details" || !(this.element instanceof HTMLDetailsElement)) return false;
      if (this.element.open || child === this.element.querySelector(":scope > summary")) return false;
      return getComputedStyle(this.element, "::details-content").contentVisibility !== "visible";
    }
    /**
     * Whether everything inside it is painted above its background.
     * https://drafts.csswg.org/css2/#z-index
     */
    isStackingContext() {
      const { style, cachedStyle } = this;
      return cachedStyle.opacity < 1 || ["fixed", "sticky"].includes(cachedStyle.position) || [cachedStyle.clipPath, cachedStyle.mask].some((value) => value !== "none") || [style.zIndex, style.isolation, style.willChange].some((value) => value !== "auto") || style.mixBlendMode !== "normal" || this.isContainingBlock("fixed");
    }
    /** The box that a positioned child is placed in. Null for the page or the viewport. */
    containingBlock(position) {
      if (this.isContainingBlock(position)) return this;
      let at = this.parent;
      while (at && !at.isContainingBlock(position)) at = at.parent;
      return at;
    }
    /**
     * A positioned box is clipped by its containing block, not by the `overflow` of boxes in between.
     * https://drafts.csswg.org/css-position/#def-cb
     */
    static containingBlockClip(parent, position) {
      const between = [];
      let rect;
      for (let at = parent; at && !rect; at = at.parent) {
        rect = (at.clipByPosition ??= {})[position] ??= at.isContainingBlock(position) ? at.contentClip : void 0;
        if (!rect) between.push(at);
      }
      rect ??= position === "fixed" ? viewportRect() : pageClip().rect;
      for (const at of between.reverse())
        rect = (at.clipByPosition ??= {})[position] = intersect(rect, at.hardClip);
      return rect;
    }
    isContainingBlock(position) {
      if (this.display === "contents") return false;
      if (position === "absolute" && this.cachedStyle.position !== "static") return true;
      const { style } = this;
      return CONTAINING_BLOCK_PROPERTIES.some((name) => style.getPropertyValue(name) !== "none") || /paint|layout|strict|content/.test(style.contain) || /transform|perspective|filter/.test(style.willChange) || style.contentVisibility === "auto";
    }
    /** Whether it is positioned so far beyond all other content that nobody would scroll to it. */
    isFarOffPage() {
      if (this.boxClip !== pageClip().rect || !this.parent) return false;
      const { box } = this;
      if (box.left < innerWidth + FAR_OFF_PAGE && box.top < innerHeight + FAR_OFF_PAGE && box.right > -FAR_OFF_PAGE)
        return false;
      let around = this.parent;
      while (around.display === "contents" && around.parent) around = around.parent;
      const beyond = (near) => box.left > near.right + FAR_OFF_PAGE || box.top > near.bottom + FAR_OFF_PAGE || box.right < near.left - FAR_OFF_PAGE;
      return beyond(around.box) && beyond(boxOf(document.documentElement));
    }
    /** Whether `backface-visibility` hides it, as on the back of a flip card. */
    showsBackface() {
      if (this.style.backfaceVisibility !== "hidden") return false;
      let facing = new DOMMatrix(this.style.transform);
      for (let at = this.parent; at?.style.transformStyle === "preserve-3d"; at = at.parent) {
        facing = new DOMMatrix(at.style.transform).multiply(facing);
      }
      return facing.m33 < 0;
    }
    /**
     * Off screen, a `content-visibility: auto` box has a placeholder height, and grows when it is
     * scrolled to.
     * https://drafts.csswg.org/css-contain/#content-visibility
     */
    lazyContentRect() {
      const { box } = this;
      const start2 = { left: box.left, right: box.right, top: box.top - 1, bottom: box.bottom + 1 };
      if (!overlaps(start2, this.boxClip, 0, 0)) return EMPTY_RECT;
      const { style } = this;
      const limit = style.maxHeight === "none" ? Infinity : box.top + parseFloat(style.maxHeight);
      const across = style.overflowX === "auto" || style.overflowX === "scroll";
      const down = style.overflowY === "auto" || style.overflowY === "scroll";
      if (down && box.height > 0) {
        const scrollable = scrollableRect(this.element, style, this.boxClip, true);
        return { ...scrollable, bottom: Infinity, right: across ? Infinity : scrollable.right };
      }
      const sized = String(this.element.computedStyleMap().get("height")) !== "auto";
      return {
        left: Math.max(box.left, this.boxClip.left),
        right: Math.min(box.right, this.boxClip.right),
        top: Math.max(box.top, this.boxClip.top),
        bottom: sized ? box.bottom : limit
      };
    }
  };
  function childRenderState(parent, element, tag) {
    const known2 = renderStates();
    let state = known2.get(element);
    if (!state) known2.set(element, state = new RenderState(element, tag, parent));
    return state;
  }
  function renderStateOf(element) {
    const known2 = renderStates();
    let state = known2.get(element);
    if (state) return state;
    const above = [];
    for (let at = flatParent(element); at && !(state = known2.get(at)); at = flatParent(at))
      above.push(at);
    for (const at of above.reverse())
      known2.set(at, state = new RenderState(at, tagOf(at), state ?? null));
    known2.set(element, state = new RenderState(element, tagOf(element), state ?? null));
    return state;
  }
  var FAR_OFF_PAGE = 3e3;
  var ILLEGIBLE_BLUR = 4;
  var CONTAINING_BLOCK_PROPERTIES = [
    "transform",
    "translate",
    "rotate",
    "scale",
    "perspective",
    "filter",
    "backdrop-filter"
  ];
  var renderStates = domCached(() => /* @__PURE__ */ new Map());
  var pageClip = domCached(() => {
    const owner = viewportOwner();
    return { owner, rect: scrollablePageRect(owner) };
  });
  function filterOpacity(filter) {
    let opacity = 1;
    for (const [, name, amount] of filter.matchAll(/(opacity|blur|contrast)\(([\d.e-]+)/g)) {
      if (name === "blur") opacity *= Number(amount) >= ILLEGIBLE_BLUR ? 0 : 1;
      else opacity *= Math.min(1, Number(amount));
    }
    return opacity;
  }
  function masksAll(mask) {
    return !mask.includes("url(") && colorsIn(mask).every((color) => color[3] < MIN_OPACITY);
  }

  // extension/page/visibility/text/headings.ts
  var ROW = "tr, [role=row]";
  var CELL = "td, th, [role=cell], [role=gridcell], [role=columnheader], [role=rowheader]";
  var TABLE = "table, [role=table], [role=grid], [role=treegrid]";
  var HEADER_CELL = "thead td, thead th, th + th, [role=columnheader]";
  var FIRST_ROWS = 2;
  var MAX_HEADER_ROWS = 6;
  var MAX_CELLS = 100;
  var MAX_LEVELS2 = 4;
  function headingsOf(element) {
    const own = closest(element, (at) => matches(at, `${ROW}, ${CELL}`));
    const row = own && closest(own, (at) => matches(at, ROW));
    const table = row && (closest(row, (at) => matches(at, TABLE)) ?? flatParent(row));
    if (!table) return [];
    const headers = headerRows(table).filter((header) => header !== row);
    return (own === row ? cellsOf(row) : [own]).map((cell) => {
      const { left, right } = boxOf(cell);
      const isAbove = (heading) => {
        const box = cachedBox(heading);
        return box.left < right - 2 && box.right > left + 2;
      };
      return headers.flatMap((header) => cellsOf(header).filter(isAbove).slice(0, 2));
    });
  }
  var cellsOf = cachedPerNode((row) => {
    const cellsIn = (parent, depth) => [...flatChildren(parent)].filter(isElement).flatMap((child) => {
      if (matches(child, CELL)) return getComputedStyle(child).display === "none" ? [] : [child];
      return depth > 0 ? cellsIn(child, depth - 1) : [];
    });
    return cellsIn(row, 2).slice(0, MAX_CELLS);
  });
  var cachedBox = cachedPerNode(boxOf);
  var headerRows = cachedPerNode((table) => {
    const rows2 = new Set(
      Array.prototype.slice.call(queryAll(table, ROW), 0, FIRST_ROWS)
    );
    for (const around of [...inclusiveAncestors(table)].slice(0, MAX_LEVELS2)) {
      if (isRootOrBody(around)) break;
      const cells = queryAll(around, HEADER_CELL);
      for (const cell of cells) {
        const row = closest(cell, (at) => matches(at, ROW));
        if (rows2.size === MAX_HEADER_ROWS) break;
        if (row) rows2.add(row);
      }
      if (cells.length > 0) break;
    }
    return [...rows2];
  });

  // extension/page/visibility/backdrop.ts
  function backdropOf(state) {
    if (state.backdrop) return state.backdrop;
    const path = [state];
    let above = state.parent;
    for (; above && !above.backdrop; above = above.parent) path.push(above);
    let backdrop = above?.backdrop ?? canvasBackdrop();
    for (let at = path.pop(); at; at = path.pop()) {
      const fillsCanvas = !at.parent || at.tag === "body" && !at.parent.parent && !backdrop.under;
      if (at.display !== "contents")
        backdrop = withBackground(at.cachedStyle.background, backdrop, fillsCanvas ? null : at);
      at.backdrop = backdrop;
    }
    return backdrop;
  }
  function withBackground({ color, image, clipsToText, sized }, under, owner) {
    if (color[3] === 0 && image === "none") return under;
    if (color[3] === 1 && image === "none" && !clipsToText)
      return { colors: [color], hasImage: false, textColors: [], owner, under };
    const isImage = /(?:url|paint|image-set)\(/.test(image);
    const stops = image === "none" || isImage ? [] : colorsIn(image).slice(0, MAX_COLORS);
    if (clipsToText) {
      return { ...under, textColors: isImage ? [BLACK, WHITE] : [color, ...stops] };
    }
    const base = color[3] === 1 ? [color] : under.colors.map((below) => composite(color, below));
    let colors = stops.flatMap((stop) => base.map((below) => composite(stop, below)));
    if (stops.length === 0 || sized) colors = [...base, ...colors];
    const covers = color[3] === 1 || stops.length > 0 && stops.every((stop) => stop[3] === 1);
    const hasImage = isImage || under.hasImage && !covers;
    return {
      colors: colors.slice(0, MAX_COLORS),
      hasImage,
      textColors: covers ? [] : under.textColors,
      owner,
      under
    };
  }
  function svgPaintColor(style, kind) {
    const paint = style.getPropertyValue(kind);
    if (paint === "none") return TRANSPARENT;
    const [red, green, blue, alpha] = paint.startsWith("url(") ? [128, 128, 128, 1] : parseColor(paint);
    return [red, green, blue, alpha * Number(style.getPropertyValue(`${kind}-opacity`))];
  }
  var WHITE = [255, 255, 255, 1];
  var BLACK = [0, 0, 0, 1];
  var DARK_CANVAS = [18, 18, 18, 1];
  var MAX_COLORS = 16;
  var canvasBackdrop = domCached(() => {
    const meta = metaOf('[name="color-scheme" i]')?.getAttribute("content");
    const set = getComputedStyle(document.documentElement).colorScheme;
    const scheme = set === "normal" ? meta ?? "" : set;
    const dark = scheme.includes("dark") && (!scheme.includes("light") || matchMedia("(prefers-color-scheme: dark)").matches);
    return {
      colors: [dark ? DARK_CANVAS : colorBehindFrame()],
      hasImage: false,
      textColors: [],
      owner: null,
      under: null
    };
  });
  function colorBehindFrame() {
    if (window.parent === window) return WHITE;
    for (let at = frameElement; at; at = Reflect.get(Element.prototype, "parentElement", at)) {
      const color = parseColor(getComputedStyle(at).backgroundColor);
      if (color[3] > 0.5) return composite(color, WHITE);
    }
    if (frameElement) return WHITE;
    const textColor = parseColor(
      getComputedStyle(document.querySelector("body") ?? document.documentElement).color
    );
    return hasContrast(textColor, WHITE, 0.25) ? WHITE : DARK_CANVAS;
  }

  // extension/page/visibility/backdrop-layers.ts
  var IMAGE_TAGS = new Set("img image video canvas iframe embed object use".split(" "));
  function layersBehind(state, backdrop, where) {
    const x = (where.left + where.right) / 2;
    const y = (where.top + where.bottom) / 2;
    const middle = { left: x - 1, right: x + 1, top: y - 1, bottom: y + 1 };
    const layers = [];
    const add = (style) => {
      const layer = withBackground(backgroundOf(style), backdrop, null);
      if (layer !== backdrop) layers.push(layer);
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
    let left = MAX_BOXES2;
    for (let at = state, from = null; at && left-- > 0; from = at.element, at = at.parent) {
      addPseudos(at.element);
      if (at.style.boxShadow.includes("inset") && /[1-9]\d+px inset/.test(at.style.boxShadow)) {
        layers.push({ ...backdrop, colors: colorsIn(at.style.boxShadow) });
      }
      const queue = neighbours(at.element, from);
      for (let element = queue.pop(); element && left-- > 0; element = queue.pop()) {
        const box = cachedBox2(element);
        const here = overlaps(box, middle, 1, 1);
        if (!here && box.width > 0 && box.height > 0) continue;
        const style = getComputedStyle(element);
        if (style.display === "none" || Number(style.opacity) < MIN_OPACITY) continue;
        if (here && style.visibility === "visible") {
          const tag = tagOf(element);
          if (IMAGE_TAGS.has(tag)) return null;
          if (SVG_SHAPES.has(tag)) {
            const fill2 = svgPaintColor(style, "fill");
            layers.push({
              ...backdrop,
              colors: backdrop.colors.map((below) => composite(fill2, below))
            });
          }
          add(style);
          addPseudos(element);
        }
        queue.push(...neighbours(element, null));
      }
      if (at.cachedStyle.background.color[3] === 1 && contains(at.box, middle, 0)) break;
    }
    return layers;
  }
  var MAX_BOXES2 = 600;
  var MAX_NEIGHBOURS = 24;
  var SVG_SHAPES = /* @__PURE__ */ new Set(["rect", "circle", "ellipse", "path", "polygon", "polyline"]);
  var boxes = domCached(() => /* @__PURE__ */ new Map());
  function neighbours(parent, around) {
    const found = /* @__PURE__ */ new Set();
    const gather = (start2, step) => {
      let left = MAX_NEIGHBOURS;
      for (let node = start2; node && left-- > 0; node = step(node, parent)) {
        if (node !== around && isElement(node)) found.add(node);
      }
    };
    gather(flatFirst(parent), flatNext);
    gather(around, flatPrevious);
    gather(around, flatNext);
    return [...found];
  }
  function cachedBox2(element) {
    const known2 = boxes();
    let box = known2.get(element);
    if (!box) known2.set(element, box = boxOf(element));
    return box;
  }

  // extension/page/visibility/occlusion.ts
  function underlayAt(state, where) {
    const { positioned } = state;
    if (!positioned?.parent || backdropOf(state) !== backdropOf(positioned.parent)) return null;
    const { before } = neighboursOf(positioned);
    return before && before.boxClip === state.contentClip && contains(before.box, where, 1) ? before : null;
  }
  function isCovered(state, where) {
    const { positioned } = state;
    if (!positioned) return false;
    const { after, last, zIndex } = neighboursOf(positioned);
    const hides = (cover, level) => cover?.boxClip === state.contentClip && contains(cover.box, where, 1) && zIndexOf(cover) >= level && !isRaised(state, positioned);
    return hides(after, zIndex) || hides(last, 0) || zIndex < 0 && isBelowAncestorBackground(positioned, where);
  }
  var known = domCached(() => /* @__PURE__ */ new Map());
  function neighboursOf(state) {
    let found = known().get(state);
    if (!found) {
      const related = (name) => state.pseudo ? null : Reflect.get(Element.prototype, name, state.element);
      found = {
        before: opaqueBox(related("previousElementSibling"), state.parent),
        after: opaqueBox(related("nextElementSibling"), state.parent),
        last: opaqueBox(related("lastElementChild"), state),
        zIndex: zIndexOf(state)
      };
      known().set(state, found);
    }
    return found;
  }
  function opaqueBox(element, parent) {
    if (!element || !parent || getComputedStyle(element).position !== "absolute") return null;
    if (flatParent(element) !== parent.element) return null;
    const state = childRenderState(parent, element, tagOf(element));
    const { cachedStyle } = state;
    if (state.hidden || state.opacity < 1 || !cachedStyle.visible) return null;
    const plain = [
      cachedStyle.clipPath,
      cachedStyle.mask,
      cachedStyle.filter,
      cachedStyle.background.image
    ].every((value) => value === "none");
    const filled = cachedStyle.background.color[3] === 1 && !cachedStyle.background.clipsToText;
    return plain && filled && state.style.mixBlendMode === "normal" ? state : null;
  }
  function zIndexOf({ style }) {
    return Number(style.zIndex) || 0;
  }
  function isRaised(state, positioned) {
    for (let at = state; at && at !== positioned; at = at.parent)
      if (zIndexOf(at) > 0) return true;
    return false;
  }
  function isBelowAncestorBackground(positioned, where) {
    for (let at = positioned.parent; at && !at.isStackingContext(); at = at.parent) {
      const paints2 = backdropOf(at).owner === at && at.cachedStyle.background.color[3] === 1;
      if (paints2 && contains(at.box, where, 1)) return true;
    }
    return false;
  }

  // extension/page/visibility/legibility.ts
  function isLegible(state, where) {
    if (isCovered(state, where)) return false;
    const inSvg = SVG_TEXT.has(state.tag) && state.element instanceof SVGElement;
    const fill2 = inSvg ? svgPaintColor(state.style, "fill") : state.cachedStyle.textColor;
    const backdrop = backdropAt(state, where, fill2);
    if (contrastsWith(fill2, backdrop, state)) return true;
    if (backdrop.textColors.some((textColor) => contrastsWith(textColor, backdrop, state)))
      return true;
    const textColors = [
      fill2,
      ...inSvg ? [svgPaintColor(state.style, "stroke")] : outlinesOf(state)
    ];
    if (textColors.every((textColor) => textColor[3] * state.opacity < MIN_OPACITY)) return false;
    const isLegibleOn = (layer) => textColors.some((textColor) => contrastsWith(textColor, layer, state));
    return isLegibleOn(backdrop) || isBlended(state, backdrop) || (layersBehind(state, backdrop, where)?.some(isLegibleOn) ?? true);
  }
  var SVG_TEXT = /* @__PURE__ */ new Set(["text", "tspan", "textPath", "a"]);
  var MAX_DEPTH = 8;
  function contrastsWith(textColor, backdrop, state) {
    if (backdrop.hasImage) return textColor[3] * state.opacity >= MIN_OPACITY;
    const seen = filtered(textColor, state);
    for (const color of backdrop.colors) {
      if (hasContrast(seen, filtered(color, backdrop.owner ?? rootFilter(state)), state.opacity))
        return true;
    }
    return false;
  }
  function filtered(color, state) {
    let left = MAX_DEPTH;
    for (let at = state?.filtered; at && left-- > 0; at = at.parent?.filtered)
      color = filterColor(color, at.cachedStyle.filter);
    return color;
  }
  function rootFilter(state) {
    let at = state.filtered;
    while (at?.parent) at = at.parent.filtered;
    return at;
  }
  function backdropAt(state, where, textColor) {
    const underlay = underlayAt(state, where);
    if (underlay) return backdropOf(underlay);
    let backdrop = backdropOf(state);
    for (let left = MAX_DEPTH; backdrop.owner && backdrop.under && left > 0; left--) {
      if (backdrop.owner.boxClip !== state.contentClip || contrastsWith(textColor, backdrop, state) === contrastsWith(textColor, backdrop.under, state))
        break;
      if (overlaps(backdrop.owner.box, where, 1, 2)) break;
      backdrop = backdrop.under;
    }
    return backdrop;
  }
  function outlinesOf({ style, filtered: filtered2 }) {
    const stroked = parseFloat(style.getPropertyValue("-webkit-text-stroke-width")) > 0;
    const stroke = stroked ? style.getPropertyValue("-webkit-text-stroke-color") : "";
    return colorsIn(`${style.textShadow} ${stroke} ${filtered2?.cachedStyle.filter ?? ""}`);
  }
  function isBlended(state, { owner }) {
    let left = MAX_DEPTH;
    for (let at = state; at && at !== owner && left-- > 0; at = at.parent) {
      if (/difference|exclusion/.test(at.style.mixBlendMode)) return true;
    }
    return false;
  }

  // extension/page/visibility/visibility.ts
  function isVisible(element) {
    if (!element.isConnected) return false;
    const list = element instanceof HTMLOptionElement ? element.closest("select") : null;
    const top2 = renderStateOf(list ?? element);
    const byContent = isTextLink(top2);
    const queue = [top2];
    let left = MAX_DESCENDANTS;
    for (let state = queue.pop(); state; state = queue.pop()) {
      if (state.hidden) continue;
      if (!byContent && visibleBox(state, 2)) return true;
      for (const child of flatChildren(state.element)) {
        if (left-- <= 0) break;
        if (isElement(child)) queue.push(childRenderState(state, child, tagOf(child)));
        else if (isText(child) && /\S/.test(child.data)) {
          if (cachedVisibleRuns(child, child.data, 0, Math.min(child.length, 200), state).length > 0)
            return true;
        }
      }
      if (byContent && drawsImage(state) && visibleBox(state, 2)) return true;
    }
    return false;
  }
  function visibleBox(state, size) {
    if (state.hidden || !state.cachedStyle.visible) return null;
    const { box } = state;
    return overlaps(box, state.boxClip, size, size) && hasLayoutBox(state.element) ? box : null;
  }
  function isValueLegible(state, box) {
    return parseFloat(state.style.fontSize) >= MIN_LINE_HEIGHT - 1 && isLegible(state, box);
  }
  function visibleRuns(node, data, start2, end, state) {
    if (state.hides(node) || !state.cachedStyle.visible) return [];
    const box = rangeBox(node, start2, end, data.length);
    if (!overlaps(box, state.contentClip, 1, MIN_LINE_HEIGHT - 1) || isTiny(box, data, start2, end, state))
      return [];
    if (!isLegible(state, box)) return [];
    if (contains(state.contentClip, box, 2)) return [{ start: start2, end, box }];
    return unclippedRuns(node, data, { start: start2, end, box }, state.contentClip);
  }
  var cachedVisibleRuns = (node, data, start2, end, state) => {
    if (start2 > 0 || end < data.length) return visibleRuns(node, data, start2, end, state);
    let runs = runsByNode().get(node);
    if (!runs) runsByNode().set(node, runs = visibleRuns(node, data, start2, end, state));
    return runs;
  };
  var runsByNode = domCached(() => /* @__PURE__ */ new Map());
  var MAX_DESCENDANTS = 50;
  var MIN_LINE_HEIGHT = 5;
  var MAX_MEASUREMENTS = 400;
  function isTextLink({ tag, cachedStyle, element }) {
    if (tag !== "a" || cachedStyle.position === "absolute" || element.childElementCount > 4)
      return false;
    return /\S/.test(element.textContent);
  }
  function drawsImage({ tag, cachedStyle, element }) {
    if (IMAGE_TAGS.has(tag) || tag === "svg" || cachedStyle.background.image !== "none" || cachedStyle.mask !== "none")
      return true;
    return ["::before", "::after"].some((part) => getComputedStyle(element, part).content !== "none");
  }
  var range;
  function rangeBox(node, start2, end, length) {
    range ??= new Range();
    if (start2 === 0 && end === length) {
      range.selectNodeContents(node);
    } else {
      range.setStart(node, start2);
      range.setEnd(node, end);
    }
    const { left, top: top2, right, bottom } = range.getBoundingClientRect();
    return { left, top: top2, right, bottom };
  }
  function isTiny(box, data, start2, end, state) {
    const width = box.right - box.left;
    const height = box.bottom - box.top;
    if (height < MIN_LINE_HEIGHT) return true;
    const room = width * height;
    if (room < (end - start2) * 12 && room < data.slice(start2, end).replace(/[\s\p{M}\p{Cf}]/gu, "").length * 12)
      return true;
    if (height < 24 && (end - start2 < 40 || width > (end - start2) * 3)) return false;
    if (parseFloat(state.style.fontSize) < MIN_LINE_HEIGHT - 1 && !(state.element instanceof SVGElement))
      return true;
    const lines = range?.getClientRects();
    return lines !== void 0 && lines.length > 1 && (lines[0]?.height ?? 0) < MIN_LINE_HEIGHT;
  }
  function unclippedRuns(node, data, whole, clip) {
    const runs = [];
    const pending = [whole];
    let measurementsLeft = MAX_MEASUREMENTS;
    for (let run2 = pending.pop(); run2; run2 = pending.pop()) {
      const { start: start2, end, box } = run2;
      const middle = contains(clip, box, 2) ? null : wordBreakNear(data, start2, end);
      if (!overlaps(box, clip, 1, MIN_LINE_HEIGHT - 1)) continue;
      if (middle === null) {
        const last = runs.at(-1);
        if (last && data.slice(last.end, start2).trim() === "") last.end = end;
        else runs.push(run2);
      } else if ((measurementsLeft -= 2) > 0) {
        pending.push(
          { start: middle, end, box: rangeBox(node, middle, end, data.length) },
          { start: start2, end: middle, box: rangeBox(node, start2, middle, data.length) }
        );
      }
    }
    return runs;
  }
  function wordBreakNear(data, start2, end) {
    const middle = start2 + end >> 1;
    let inNumber = null;
    for (let step = 0; step < LONGEST_WORD; step++) {
      const at = step % 2 === 0 ? middle + step / 2 : middle - (step + 1) / 2;
      if (step > end - start2) break;
      if (at <= start2 || at >= end) continue;
      if (UNSPACED_SCRIPT.test(data.charAt(at))) return at;
      if (!/^\s\S/.test(data.slice(at - 1, at + 1))) continue;
      const digitBefore = /\d/.test(data.slice(Math.max(0, at - 12), at));
      if (!digitBefore || !/^[A-Z]{0,4}[\d ]/.test(data.slice(at, at + 5))) return at;
      inNumber ??= at;
    }
    if (end - start2 <= LONGEST_NUMBER) return null;
    return inNumber ?? (end - start2 > LONGEST_WORD ? middle : null);
  }
  var UNSPACED_SCRIPT = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]/u;
  var LONGEST_NUMBER = 200;
  var LONGEST_WORD = 4096;

  // extension/page/visibility/pseudo-element.ts
  function pseudoState(host, style) {
    let boxed = host;
    while (boxed.display === "contents" && boxed.parent) boxed = boxed.parent;
    if (style.display === "none" || host.contentsHidden || !hasLayoutBox(boxed.element)) return null;
    const box = moved2(isOutOfFlow(style) ? positionedBox(host, style) : flowBox(boxed, style), style);
    const state = new RenderState(host.element, "", host, { style, box });
    const shows = !state.hidden && state.cachedStyle.visible && overlaps(box, state.boxClip, 1, 1);
    return shows ? state : null;
  }
  function textVisibility(state, pseudo, length) {
    const { style, box, contentClip } = state;
    const fontSize = pixels(style.fontSize);
    const size = fontSize * scaleOf(state);
    if (size < MIN_FONT_SIZE || pixels(style.letterSpacing) < -fontSize / 4) return "hidden";
    const left = box.left + (style.display === "inline" ? 0 : lengthIn(style.textIndent, box.width));
    const line = { left, top: box.top, right: left + length * size / 2, bottom: box.top + size };
    const all2 = {
      left,
      top: box.top,
      right: Math.max(box.right, left + size / 2),
      bottom: Math.max(box.bottom, line.bottom)
    };
    if (state.contentsHidden || !overlaps(all2, contentClip, 2, MIN_FONT_SIZE)) return "hidden";
    if (!isLegible(state, all2)) return "hidden";
    const isSized = style.width !== "auto";
    const room = isSized ? pixels(style.width) * Math.max(pixels(style.height), size) : (all2.right - left) * (all2.bottom - all2.top);
    const fits2 = room >= length * size * size / 5;
    if (fits2 && contains(contentClip, all2, SLACK)) return "visible";
    const startsBox = pseudo !== "::after" || isOutOfFlow(style) || length <= 2;
    if (startsBox && contains(contentClip, line, SLACK)) return "visible";
    return overlaps(line, contentClip, 2, 2) || !startsBox ? "unsure" : "hidden";
  }
  function isOutOfFlow({ position }) {
    return position === "absolute" || position === "fixed";
  }
  var MIN_FONT_SIZE = 4.5;
  var SLACK = 3;
  function flowBox(host, style) {
    const { box, element } = host;
    let [left, top2, right, bottom] = [box.left, box.top, box.right, box.bottom];
    if (host.display !== "inline") {
      right = Math.max(right, left + scrollMetric(element, "scrollWidth"));
      bottom = Math.max(bottom, top2 + scrollMetric(element, "scrollHeight"));
      left += pixels(host.style.paddingLeft);
      top2 += pixels(host.style.paddingTop);
      if (style.display.startsWith("inline")) left += lengthIn(host.style.textIndent, box.width);
    }
    const { marginLeft, marginTop } = style;
    const relative = style.position === "relative";
    const x = Math.min(pixels(marginLeft), 0) + (relative ? pixels(style.left) : 0);
    const y = Math.min(pixels(marginTop), 0) + (relative ? pixels(style.top) : 0);
    const clips2 = style.overflow !== "visible" && style.width !== "auto";
    const size = clips2 ? outerSize(style) : [Math.max(right - left, 1), Math.max(bottom - top2, 1)];
    return new DOMRect(left + x, top2 + y, Math.min(size[0] ?? 0, right - box.left + 1), size[1]);
  }
  function positionedBox(host, style) {
    const fixed = style.position === "fixed";
    const block = host.containingBlock(fixed ? "fixed" : "absolute");
    const origin = block?.box ?? (fixed ? { left: 0, top: 0 } : { left: -scrollX, top: -scrollY });
    return new DOMRect(
      origin.left + pixels(style.left) + pixels(style.marginLeft),
      origin.top + pixels(style.top) + pixels(style.marginTop),
      ...outerSize(style)
    );
  }
  function outerSize(style) {
    const padded = style.boxSizing === "content-box";
    return [
      pixels(style.width) + (padded ? pixels(style.paddingLeft) + pixels(style.paddingRight) : 0),
      pixels(style.height) + (padded ? pixels(style.paddingTop) + pixels(style.paddingBottom) : 0)
    ];
  }
  function moved2(box, style) {
    if (style.display === "inline") return box;
    const { e, f } = new DOMMatrix(style.transform);
    const [x = "", y = ""] = style.translate.split(" ");
    const [width, height] = outerSize(style);
    box.x += e + lengthIn(x, width);
    box.y += f + lengthIn(y, height);
    return box;
  }
  function scaleOf(state) {
    const path = [];
    let above = state;
    for (; above?.totalScale === null; above = above.parent) path.push(above);
    let scale = above?.totalScale ?? 1;
    for (const at of path.reverse()) at.totalScale = scale *= ownScale(at);
    return scale;
  }
  function ownScale({ style, display }) {
    const zoom = Number(style.getPropertyValue("zoom")) || 1;
    if (display === "inline") return zoom;
    const factors = style.scale === "none" ? [1] : style.scale.split(" ").map(Number);
    const turn = /^(?:[xy]|\S+ \S+ \S+) (\S+)deg$/.exec(style.rotate)?.[1] ?? 0;
    let scale = zoom * Math.min(...factors.map(Math.abs));
    scale *= Math.abs(Math.cos(Number(turn) * Math.PI / 180));
    if (style.transform === "none") return scale;
    const { a, b, c, d } = new DOMMatrix(style.transform);
    return scale * (Math.abs(a * d - b * c) / Math.max(Math.hypot(a, b), Math.hypot(c, d)) || 0);
  }
  function lengthIn(length, whole) {
    return length.endsWith("%") ? pixels(length) * whole / 100 : pixels(length);
  }
  function pixels(length) {
    return parseFloat(length) || 0;
  }

  // extension/page/visibility/pictures.ts
  var MIN_PICTURE_SIZE = 5;
  function pictureBox(top2) {
    const box = visibleBox(top2, MIN_PICTURE_SIZE);
    if (!box || isCovered(top2, box)) return null;
    const queue = [top2];
    let left = MAX_DESCENDANTS2;
    for (const state of queue) {
      if (state.hidden) continue;
      if (visibleBox(state, 1) && paints(state)) return box;
      for (const child of flatChildren(state.element)) {
        if (left-- <= 0) break;
        if (isElement(child)) queue.push(childRenderState(state, child, tagOf(child)));
        else if (isText(child) && /\S/.test(child.data)) {
          const end = Math.min(child.length, MAX_GLYPHS);
          if (visibleRuns(child, child.data, 0, end, state).length > 0) return box;
        }
      }
    }
    return null;
  }
  function isBlankCanvas(canvas3) {
    const sample = new OffscreenCanvas(SAMPLE_SIZE, SAMPLE_SIZE).getContext("2d");
    if (!sample || canvas3.width === 0 || canvas3.height === 0) return true;
    sample.imageSmoothingQuality = "high";
    try {
      sample.drawImage(canvas3, 0, 0, SAMPLE_SIZE, SAMPLE_SIZE);
      return sample.getImageData(0, 0, SAMPLE_SIZE, SAMPLE_SIZE).data.every((value) => value === 0);
    } catch {
      return false;
    }
  }
  var MAX_DESCENDANTS2 = 60;
  var MAX_GLYPHS = 60;
  var SAMPLE_SIZE = 64;
  var IMAGES = new Set("img image canvas video use progress meter input".split(" "));
  var SHAPES = new Set("rect circle ellipse path polygon polyline line".split(" "));
  function paints(state) {
    const { tag, element, style } = state;
    if (IMAGES.has(tag)) return true;
    if (SHAPES.has(tag)) {
      const standsOut = (color) => contrasts(color, state) || color[3] > 0.5 && isOnShape(state);
      return standsOut(svgPaintColor(style, "fill")) || standsOut(svgPaintColor(style, "stroke"));
    }
    if (paintsBox(state)) return true;
    return ["::before", "::after"].some((pseudo) => {
      const own = getComputedStyle(element, pseudo);
      const { content } = own;
      const drawn = content === "none" ? null : pseudoState(state, own);
      if (!drawn) return false;
      if (content.includes("url(") || paintsBox(drawn)) return true;
      return !/^" *"$/.test(content) && textVisibility(drawn, pseudo, 1) === "visible";
    });
  }
  function paintsBox(state) {
    const { color, image } = state.cachedStyle.background;
    if (image !== "none" || contrasts(color, state)) return true;
    const { style } = state;
    return parseFloat(style.borderTopWidth) > 0 && contrasts(parseColor(style.borderTopColor), state) || parseFloat(style.borderLeftWidth) > 0 && contrasts(parseColor(style.borderLeftColor), state);
  }
  function contrasts(color, { parent, opacity }) {
    if (!parent || color[3] === 0) return false;
    const { colors, hasImage } = backdropOf(parent);
    return hasImage || colors.some((below) => hasContrast(color, below, opacity));
  }
  function isOnShape({ element, parent, box }) {
    const below = element.previousElementSibling;
    if (!below || !SHAPES.has(below.localName)) return false;
    const state = childRenderState(parent, below, below.localName);
    return overlaps(state.box, box, 1, 1) && contrasts(svgPaintColor(state.style, "fill"), state);
  }

  // extension/page/visibility/text/bold-rows.ts
  function setsRowApart(state) {
    if (!state.cachedStyle.bold || !state.parent || state.parent.cachedStyle.bold) return false;
    if (ALWAYS_BOLD.test(kindOf(state))) return false;
    const ancestors = [];
    for (let at = state; at && ancestors.length < MAX_DEPTH2; at = at.parent)
      ancestors.push(at);
    const row = ancestors.find((at) => ROW2.test(kindOf(at))) ?? ancestors.find(looksLikeRow);
    if (!row?.parent) return false;
    const inside = ancestors.slice(0, ancestors.indexOf(row)).map(({ element }) => element);
    while (inside[0] && isOnlyChild(inside[0])) inside.shift();
    const path = inside.reverse().map(stepTo);
    if (path.some(({ index }) => index < 0)) return false;
    const known2 = verdicts2().get(row.parent.element) ?? /* @__PURE__ */ new Map();
    verdicts2().set(row.parent.element, known2);
    const key = [row.tag, ...path.map(({ tag, index }) => `${tag} ${index}`)].join();
    if (!known2.has(key) && known2.size < MAX_PLACES) known2.set(key, hasPlainTwin(row, path));
    return known2.get(key) ?? false;
  }
  var ROW2 = /^(?:tr|li|row|listitem|option|treeitem)$/;
  var ALWAYS_BOLD = /^(?:th|h\d|heading|columnheader|rowheader|dt|caption|legend)$/;
  var MAX_DEPTH2 = 8;
  var MAX_CHILDREN = 40;
  var MAX_ROWS = 300;
  var MAX_PLACES = 30;
  var verdicts2 = domCached(() => /* @__PURE__ */ new Map());
  function kindOf({ element, tag }) {
    return attributeOf(element, "role") ?? tag;
  }
  function looksLikeRow({ element, tag }) {
    if (!/^(?:div|a|article)$/.test(tag) || element.childElementCount < 2) return false;
    return [element.previousElementSibling, element.nextElementSibling].some(
      (other) => other !== null && tagOf(other) === tag && (other.className === element.className || [...other.classList].some((name) => element.classList.contains(name)))
    );
  }
  function hasPlainTwin(row, path) {
    if (!row.parent) return false;
    return childElements(row.parent.element, MAX_ROWS).some((other) => {
      let twin = tagOf(other) === row.tag ? other : void 0;
      for (const { tag, index } of path) {
        twin = twin && childElements(twin, index + 1)[index];
        if (twin && tagOf(twin) !== tag) return false;
      }
      return twin !== void 0 && startsPlain(twin);
    });
  }
  function startsPlain(element) {
    let left = MAX_CHILDREN;
    for (const node of flatDescendants(element)) {
      if (left-- === 0) break;
      const holder = isText(node) && /[\p{L}\p{N}]/u.test(node.data) ? flatParent(node) : null;
      const state = holder && renderStateOf(holder);
      if (state && !state.hidden) return !state.cachedStyle.bold;
    }
    return false;
  }
  function stepTo(element) {
    const parent = flatParent(element);
    const index = parent ? childElements(parent, MAX_CHILDREN).indexOf(element) : -1;
    return { tag: tagOf(element), index };
  }
  function isOnlyChild(element) {
    for (const other of flatChildren(flatParent(element) ?? element)) {
      if (other !== element && (isElement(other) || isText(other) && /\S/.test(other.data)))
        return false;
    }
    return true;
  }
  function childElements(parent, max) {
    const elements2 = [];
    for (const child of flatChildren(parent)) {
      if (isElement(child) && elements2.push(child) === max) break;
    }
    return elements2;
  }

  // extension/page/visibility/text/fields.ts
  var SECRET_FIELD = "[secret field]";
  function isField(element) {
    return element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement || element instanceof HTMLSelectElement;
  }
  function inputButtonLabel(field) {
    if (!(field instanceof HTMLInputElement) || !Object.hasOwn(DEFAULT_LABELS, field.type))
      return null;
    return field.hasAttribute("value") ? stripMarks(field.value) : DEFAULT_LABELS[field.type] ?? "";
  }
  function fieldText(field, max) {
    if (isSecretField(field)) return SECRET_FIELD;
    observeField(field);
    if (field instanceof HTMLSelectElement && (field.multiple || field.size > 1))
      return listBox(field, max);
    const value = fieldValue(field, max);
    const hint = value === "" && "placeholder" in field ? stripMarks(field.placeholder) : "";
    return hint === "" || hint.length > MAX_HINT2 ? `[${value}]` : `[placeholder: ${hint}]`;
  }
  var MAX_HINT2 = 100;
  var DEFAULT_LABELS = {
    submit: "Submit",
    reset: "Reset",
    button: "",
    image: ""
  };
  function fieldValue(field, max) {
    if (field instanceof HTMLSelectElement) {
      const [chosen] = field.selectedOptions;
      return chosen ? labelOf(chosen, max) : "";
    }
    if (field instanceof HTMLInputElement) {
      if (field.type === "checkbox" || field.type === "radio") return field.checked ? "x" : " ";
      if (field.type === "file")
        return stripMarks(Array.from(field.files ?? [], (file) => file.name).join(", "));
    }
    return stripMarks(field.value.slice(0, max));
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
    return hidden ? REDACTED : stripMarks(option.label.slice(0, max));
  }

  // extension/page/visibility/text/states.ts
  function stateMarks({ element, tag, parent }, hasAria) {
    const isControl2 = CONTROLS.has(tag);
    if (!hasAria && !isControl2 && tag !== "summary") return "";
    const aria = (name) => hasAria && attributeOf(element, `aria-${name}`)?.toLowerCase() || "";
    const isSet = (name) => !["", "false", "undefined"].includes(aria(name));
    const details = tag === "summary" && parent?.element;
    const expanded = details instanceof HTMLDetailsElement ? String(details.open) : aria("expanded");
    const failsChecks = isControl2 && matches(element, ":user-invalid") && !isSecretField(element);
    const isDisabled2 = aria("disabled") === "true" || isControl2 && matches(element, ":disabled");
    return (aria("selected") === "true" ? MARK.selected : "") + (isSet("current") ? MARK.current : "") + (expanded === "true" ? MARK.expanded : expanded === "false" ? MARK.collapsed : "") + (aria("pressed") === "true" ? MARK.pressed : "") + (isSet("invalid") || failsChecks ? MARK.invalid : "") + (isDisabled2 ? MARK.disabled : "");
  }
  function ariaCheckbox(element) {
    if (!CHECKABLE_ROLE.test(attributeOf(element, "role") ?? "")) return null;
    const checked = attributeOf(element, "aria-checked");
    return checked === "true" ? "[x]" : checked === "mixed" ? "[-]" : "[ ]";
  }
  function isRestyledCheckbox(state) {
    const { element, parent } = state;
    if (!(element instanceof HTMLInputElement) || !/^(?:checkbox|radio)$/.test(element.type))
      return false;
    if (isRedacted(element) || element.ariaHidden === "true") return false;
    if (labelsOf(element).some((label) => isVisible(label))) return true;
    if (!parent || !isCssVisible(element) || parent.box.height > state.box.height * 4) return false;
    return overlaps(state.box, parent.box, 5, 5) && pictureBox(parent) !== null;
  }
  var CONTROLS = /* @__PURE__ */ new Set(["button", "input", "select", "textarea"]);
  var CHECKABLE_ROLE = /^(?:switch|(?:menuitem)?(?:checkbox|radio))$/;

  // extension/page/visibility/text/checkboxes.ts
  var CELL2 = "td, th, [role=cell], [role=gridcell]";
  var MAX_DISTANCE = 3;
  function markedLabelOf(control) {
    const labels2 = labelsOf(control);
    if (labels2.length === 0 || !isShownCheckbox(control)) return null;
    const cellOf = (element) => closest(element, (at) => matches(at, CELL2));
    const around = [...inclusiveAncestors(control)].slice(0, MAX_DISTANCE + 1).at(-1) ?? control;
    const label = labels2.find(
      (each) => (isWithin(control, each) || isWithin(each, around)) && cellOf(each) === cellOf(control) && !isRedacted(each) && isVisible(each)
    );
    return label ?? null;
  }
  function checkboxMark(control) {
    return control instanceof HTMLInputElement ? fieldText(control, 1) : ariaCheckbox(control) ?? "";
  }
  function isShownCheckbox(control) {
    const isNative = matches(control, "input:is([type=checkbox i], [type=radio i])");
    if (!isNative && (control instanceof HTMLInputElement || !ariaCheckbox(control))) return false;
    const state = renderStateOf(control);
    const { parent } = state;
    if (isRedacted(control) || !parent || parent.hides(control)) return false;
    if (closest(parent.element, (at) => ariaCheckbox(at) !== null)) return false;
    if (!isNative) return pictureBox(state) !== null;
    return visibleBox(state, 4) !== null || isRestyledCheckbox(state);
  }

  // extension/page/visibility/text/truncate.ts
  function truncate(text, max) {
    if (text.length <= max) return text;
    return text.slice(0, (text.charCodeAt(max) & 64512) === 56320 ? max - 1 : max);
  }

  // extension/page/visibility/text/labels.ts
  var MAX_SHOWN = 100;
  var MAX_SENT = 600;
  var MAX_DISTINCT = 4e3;
  var MAX_TOTAL = 2e4;
  var MAX_FALLBACK_NODES = 2e3;
  var LabelWriter = class {
    constructor(out, omitted) {
      this.out = out;
      this.omitted = omitted;
    }
    out;
    omitted;
    /** How many labels have been offered, and the last of them. */
    count = 0;
    last = "";
    written = /* @__PURE__ */ new Set();
    distinct = 0;
    total = 0;
    write(label, box) {
      const text = truncate(label, MAX_SENT);
      const length = Math.min(text.length, MAX_SHOWN);
      const distinct = this.distinct + (this.written.has(text) ? 0 : length);
      const fits2 = distinct <= MAX_DISTINCT && this.total + length <= MAX_TOTAL;
      this.count++;
      this.last = label;
      if (!fits2 || text.length > MAX_SHOWN) this.omitted.add("labels");
      if (!fits2) return;
      this.written.add(text);
      this.distinct = distinct;
      this.total += length;
      this.out.writeLabel(text, box);
    }
  };
  function labelOf2({ element, tag }) {
    const first = element instanceof SVGElement ? element.firstElementChild : null;
    const title = first?.localName === "title" && !isRedacted(first) ? first.textContent : null;
    return tidy(attributeOf(element, "aria-label")) || (tag === "img" || tag === "input" ? tidy(attributeOf(element, "alt")) : "") || tidy(title) || tidy(attributeOf(element, "title"));
  }
  function isEmoji(text) {
    return text.length <= 32 && EMOJI.test(text);
  }
  var EMOJI = /^(?:[\p{Extended_Pictographic}\p{Regional_Indicator}\p{Emoji_Modifier}\u{E0020}-\u{E007F}]|\u200D|\uFE0F|[\d#*]\uFE0F?\u20E3)+$/u;
  function repeatsNeighbour(element, label) {
    return ["nextSibling", "previousSibling"].some((side) => {
      let node = nativeProperty(element, side);
      if (node && isText(node) && node.data.trim() === "") node = node[side];
      if (!node) return false;
      const isLeaf = isElement(node) && nativeProperty(node, "childElementCount") === 0;
      if (!isText(node) && !isLeaf) return false;
      if (tidy(node.textContent).toLowerCase() !== label.toLowerCase()) return false;
      return !isElement(node) || isVisible(node) && !isRedacted(node);
    });
  }
  function fallbackLines(canvas3) {
    let text = "";
    let left = MAX_FALLBACK_NODES;
    const visit = (parent) => {
      for (const child of flatChildren(parent)) {
        if (left-- <= 0) return;
        if (isText(child)) text += stripMarks(child.data.slice(0, MAX_SENT)).replace(/\s+/g, " ");
        if (!isElement(child) || matches(child, NOT_FALLBACK)) continue;
        const { display, visibility } = getComputedStyle(child);
        if (display === "none" || visibility === "hidden") continue;
        const edge = matches(child, LINES) ? "\n" : "";
        text += edge + (matches(child, ":is(td, th) + *") ? " | " : "");
        if (isRedacted(child)) text += REDACTED;
        else visit(child);
        text += edge;
      }
    };
    visit(canvas3);
    const lines = text.split("\n").map((line) => line.replace(/ +/g, " ").trim());
    return { lines: lines.filter(Boolean), complete: left >= 0 };
  }
  var NOT_FALLBACK = "script, style, noscript, textarea, select, [contenteditable], [hidden]";
  var LINES = "tr, li, p, div, dt, caption, br, button, h1, h2, h3, h4, h5, h6";
  function tidy(text) {
    if (!text) return "";
    return stripMarks(text.slice(0, MAX_SENT * 4)).replace(/\s+/g, " ").trim();
  }

  // extension/page/visibility/text/writer.ts
  var TextWriter = class {
    text = "";
    /** How many pieces have been written, and how many of them hold more than signs. */
    pieces = 0;
    words = 0;
    /** Markup that the next piece starts with. */
    prefix = "";
    pendingGap = 0 /* None */;
    /** While set, `gap` is ignored, so that the next piece directly follows its markup. */
    gapLocked = true;
    last = null;
    lastPiece = "";
    /** Where the last piece from `writeIfRaised` ends, and the box that it is raised above. */
    raised = null;
    groupEnd = -1;
    groupWords = 0;
    /** The spans and marks that start with the next piece, outermost first. */
    opening = [];
    states = [];
    /** The box of the labels that are all that the line or cell holds so far. */
    leadingLabel = null;
    /** The `[x]` that the next piece starts with. */
    checkbox = "";
    inBold = false;
    gap(gap) {
      if (gap > this.pendingGap && !this.gapLocked) this.pendingGap = gap;
    }
    /** A line break that the page asked for. Two in a row leave a blank line. */
    newline() {
      this.gap(this.pendingGap >= 5 /* Line */ ? 6 /* Paragraph */ : 5 /* Line */);
    }
    /** Queues markup for the next piece, after exactly this gap. */
    openMarkup(gap, markup) {
      if (!this.gapLocked) this.pendingGap = gap;
      this.prefix += markup;
      this.gapLocked = true;
    }
    /**
     * Saves the pending state, so that `cancel` can drop the markup of an element that stays empty.
     */
    mark() {
      return {
        length: this.text.length,
        prefix: this.prefix,
        pendingGap: this.pendingGap,
        gapLocked: this.gapLocked
      };
    }
    /** Restores the mark and returns true, unless text has been written since. */
    cancel(mark) {
      if (this.text.length > mark.length) return false;
      this.prefix = mark.prefix;
      this.pendingGap = mark.pendingGap;
      this.gapLocked = mark.gapLocked;
      return true;
    }
    /** Writes markup that ends what was just written. */
    closeMarkup(markup) {
      this.text += markup;
      this.prefix = "";
      this.gapLocked = false;
    }
    write(piece, box, isWord = WORD.test(piece)) {
      if (piece === "") return;
      const follows = this.leadingLabel && this.staysOnLine(this.leadingLabel, box);
      this.startPiece(follows ? /^[\p{L}\p{N}]/u.test(piece) ? "" : " " : this.separator(box));
      this.flushOpening(true);
      this.text += this.lastPiece = piece;
      this.pieces++;
      if (isWord) this.words++;
      this.leadingLabel = null;
      this.last = box;
    }
    /** Writes the piece as a superscript if it is drawn as one after a number. */
    writeIfRaised(piece, box) {
      const { last, raised: raised2 } = this;
      if (this.checkbox !== "") return false;
      if (!last || this.gapLocked || this.pendingGap > 4 /* Block */ || piece === "") return false;
      const continues = raised2?.end === this.text.length;
      const base = continues ? raised2.base : last;
      if (!isRaised2(box, base) || Math.abs(box.left - last.right) > MIN_WORD_GAP) return false;
      if (!continues && (this.pendingGap === 3 /* Space */ || !/\d$/.test(this.lastPiece))) return false;
      if (continues) this.text = this.text.slice(0, -1);
      else this.text += MARK.superscriptStart;
      this.pendingGap = 0 /* None */;
      this.write(piece, box);
      this.text += MARK.superscriptEnd;
      this.raised = { base, end: this.text.length };
      this.last = { ...base, right: box.right };
      return true;
    }
    /**
     * Writes a label. Within a line it adds no gap and uses none up, so the text reads the same once
     * the host has taken the label out to look for secrets.
     */
    writeLabel(label, box) {
      if (this.checkbox !== "" || !this.staysOnLine(this.leadingLabel ?? this.last, box)) {
        this.startPiece(this.separator(null));
        this.leadingLabel = box;
      }
      this.flushOpening(false);
      this.text += MARK.labelStart + label + MARK.labelEnd;
    }
    writeCheckbox(mark, box) {
      const middle = box ? (box.left + box.right) / 2 : 0;
      this.gap(3 /* Space */);
      this.write(
        mark,
        box && { left: middle, right: middle, top: box.top, bottom: box.bottom },
        false
      );
      this.gap(3 /* Space */);
    }
    /** Queues a checkbox's mark, so that it stands on the line of the next piece. */
    openCheckbox(mark) {
      this.closeCheckbox();
      this.gap(3 /* Space */);
      this.checkbox = mark;
    }
    /** Writes the queued mark, if no piece has followed it. */
    closeCheckbox() {
      const mark = this.checkbox;
      this.checkbox = "";
      if (mark !== "") this.writeCheckbox(mark, null);
    }
    /** Sets what follows apart from a number that it would join, as the host does at a script's mark. */
    softenNumber() {
      const joins = this.pendingGap <= 1 /* Inline */ && !this.gapLocked;
      if (joins && /\d/.test(this.lastPiece.slice(-1))) this.text += this.lastPiece = SOFT_SPACE;
    }
    /** Queues the first of a pair of marks. A pair with no text in it is not written. */
    openMark(start2) {
      this.opening.push(start2);
    }
    closeMark(start2, end) {
      const pending = this.opening.lastIndexOf(start2);
      if (pending >= 0) this.opening.splice(pending, 1);
      else this.text += end;
      if (start2 === MARK.boldStart) this.inBold = false;
    }
    /** `started` is true if the element has already written something. */
    openStates(marks, started) {
      const states2 = { marks, started };
      this.states.push(states2);
      return states2;
    }
    closeStates(states2) {
      if (this.states.at(-1) !== states2) return;
      this.states.pop();
      if (states2.started) this.text += states2.marks;
    }
    /**
     * Writes a field's value that may be one group of a longer number. Groups in fields side by side
     * share their brackets, so that the sanitizer sees the number whole.
     */
    writeGroup(value, box) {
      const near = this.groupEnd >= 0 && this.words === this.groupWords && this.prefix === "";
      const onLine = near && this.last !== null && distanceOnLine(this.last, box) !== null;
      const tail = onLine ? this.text.slice(this.groupEnd) : null;
      const between = tail === null ? null : /^(?: ?([-–]))?$/.exec(unmarked(tail));
      if (tail !== null && between) {
        this.text = this.text.slice(0, this.groupEnd - 1) + marksIn(tail) + (between[1] ? "-" : "");
        this.pendingGap = between[1] ? 0 /* None */ : 3 /* Space */;
        this.write(`${value}]`, box);
      } else {
        this.write(`[${value}]`, box);
      }
      this.groupEnd = this.text.length;
      this.groupWords = this.words;
    }
    open() {
      const span = { start: -1, end: -1 };
      this.opening.push(span);
      return span;
    }
    /** Spans close in the reverse of the order they opened in. */
    close(span) {
      if (span.start < 0) this.opening.splice(this.opening.lastIndexOf(span), 1);
      span.end = this.text.length;
    }
    startPiece(separator) {
      if (this.states.length > 0 && (this.prefix !== "" || separator.includes("\n"))) {
        const waiting = this.states.findIndex(({ started }) => !started);
        const due = this.states.splice(0, waiting < 0 ? this.states.length : waiting);
        for (const { marks } of due) this.text += marks;
      }
      if (this.inBold && separator.includes("\n")) {
        this.closeMark(MARK.boldStart, MARK.boldEnd);
        this.opening.unshift(MARK.boldStart);
      }
      this.text += separator + this.prefix + (this.checkbox && `${this.checkbox} `);
      this.prefix = this.checkbox = "";
      this.pendingGap = 0 /* None */;
      this.gapLocked = false;
    }
    /** Starts what waits for the next piece. Pairs of marks wait for text, and pass over a label. */
    flushOpening(withMarks) {
      for (const states2 of this.states) states2.started = true;
      if (this.opening.length === 0) return;
      for (const entry2 of this.opening.splice(0)) {
        if (typeof entry2 !== "string") entry2.start = this.text.length;
        else if (withMarks) this.text += entry2;
        else this.opening.push(entry2);
        this.inBold ||= withMarks && entry2 === MARK.boldStart;
      }
    }
    staysOnLine(last, box) {
      if (this.gapLocked || this.pendingGap > 4 /* Block */) return false;
      if (this.pendingGap < 4 /* Block */) return true;
      return last !== null && box !== null && last.top < box.bottom - 2 && box.top < last.bottom - 2;
    }
    separator(box) {
      switch (this.pendingGap) {
        case 0 /* None */:
          return "";
        case 1 /* Inline */: {
          const distance = this.last && box && distanceOnLine(this.last, box);
          return distance !== null && distance >= MIN_WORD_GAP ? SOFT_SPACE : "";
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
          if (distance === null) return this.pendingGap === 2 /* Box */ ? " " : "\n";
          return distance < MIN_SPACE_WIDTH ? "" : " ";
        }
      }
    }
  };
  var WORD = /[\p{L}\p{N}\uFDD0]/u;
  var MIN_SPACE_WIDTH = 2.5;
  var MIN_WORD_GAP = 3.5;
  function isRaised2(box, base) {
    const height = base.bottom - base.top;
    return box.bottom < base.bottom - height * 0.25 && box.bottom > base.top && box.bottom - box.top < height * 0.85;
  }
  function distanceOnLine(a, b) {
    const height = Math.min(a.bottom - a.top, b.bottom - b.top);
    const span = Math.max(a.bottom, b.bottom) - Math.min(a.top, b.top);
    const distance = Math.max(b.left - a.right, a.left - b.right);
    return height < 60 && span < height * 1.6 && distance > -1 ? distance : null;
  }

  // extension/page/visibility/text/annotator.ts
  var Annotator = class {
    constructor(out, omitted, marks, formatted) {
      this.out = out;
      this.omitted = omitted;
      this.marks = marks;
      this.formatted = formatted;
      this.labels = new LabelWriter(out, omitted);
    }
    out;
    omitted;
    marks;
    formatted;
    /** The walk is inside an element whose `[x]` has been written. */
    inCheckbox = false;
    labels;
    inControl = false;
    struck = false;
    bold = false;
    /** How many superscripts and subscripts are open. */
    scripts = 0;
    /** What to do on leaving the element that is being opened. */
    closers = [];
    open(state) {
      const { element, tag } = state;
      let [hasAria, hasRole, hasLabel2] = [false, false, false];
      for (const name of attributeNames(element)) {
        if (name === "role") hasRole = true;
        else if (name === "title" || name === "aria-label") hasLabel2 = true;
        else if (name.startsWith("aria-")) hasAria = true;
        else if (tag === "tspan" && /^(?:x|d?y)$/.test(name)) this.out.gap(2 /* Box */);
      }
      if (hasRole && this.formatted && tag !== "input") this.checkbox(state);
      if (tag === "label" && this.formatted) this.checkboxLabel(element);
      if (this.marks !== "none") {
        this.states(stateMarks(state, hasAria));
        this.emphasis(state);
        if (this.marks === "context") this.noteControl(state);
      } else if ((tag === "sup" || tag === "sub") && this.formatted) {
        this.out.softenNumber();
      }
      if (hasLabel2 || PICTURES.has(tag) || element instanceof Svg) this.picture(state);
      if (this.closers.length === 0) return null;
      const closers = this.closers.reverse();
      this.closers = [];
      return (cut) => {
        if (!cut) for (const close of closers) close();
      };
    }
    writeLabel(text, state) {
      if (this.takesLabels && text !== "") this.labels.write(text, state.box);
    }
    /** Writes text that only its place makes a superscript, as the cents of a price often are. */
    writeIfRaised(piece, box) {
      return this.marks !== "none" && this.scripts === 0 && this.out.writeIfRaised(piece, box);
    }
    get takesLabels() {
      return this.marks !== "none" && !this.inControl;
    }
    noteControl({ element, tag }) {
      if (this.inControl || !/^(?:a|button|link)$/.test(attributeOf(element, "role") ?? tag)) return;
      this.inControl = true;
      this.closers.push(() => this.inControl = false);
    }
    checkbox(state) {
      const text = this.inCheckbox ? null : ariaCheckbox(state.element);
      if (!text || !pictureBox(state)) return;
      if (!markedLabelOf(state.element)) this.out.writeCheckbox(text, state.box);
      this.inCheckbox = true;
      this.closers.push(() => this.inCheckbox = false);
    }
    checkboxLabel(label) {
      const control = label instanceof HTMLLabelElement ? label.control : null;
      if (!control || markedLabelOf(control) !== label) return;
      if (this.marks !== "none") this.states(stateMarks(renderStateOf(control), true));
      this.out.openCheckbox(checkboxMark(control));
      this.closers.push(() => {
        this.out.closeCheckbox();
      });
    }
    states(marks) {
      if (marks === "") return;
      const states2 = this.out.openStates(marks, this.inCheckbox);
      this.closers.push(() => {
        this.out.closeStates(states2);
      });
    }
    emphasis(state) {
      const { tag, display, cachedStyle } = state;
      if (!this.struck && (tag === "del" || cachedStyle.struck)) {
        this.strike(true);
      } else if (this.struck && !cachedStyle.struck && isDecoratedAlone(state)) {
        this.strike(false);
      }
      if (!this.bold && setsRowApart(state)) {
        this.bold = true;
        this.closers.push(() => this.bold = false);
        this.enclose(MARK.boldStart, MARK.boldEnd);
      }
      if (!display.startsWith("inline")) return;
      const shift = tag === "sup" ? "super" : tag === "sub" ? tag : cachedStyle.verticalAlign;
      if (shift !== "super" && shift !== "sub") return;
      this.scripts++;
      this.closers.push(() => this.scripts--);
      if (shift === "super") this.enclose(MARK.superscriptStart, MARK.superscriptEnd);
      else this.enclose(MARK.subscriptStart, MARK.subscriptEnd);
    }
    strike(inside) {
      const set = (struck) => {
        this.struck = struck;
        if (struck) this.out.openMark(MARK.struckStart);
        else this.out.closeMark(MARK.struckStart, MARK.struckEnd);
      };
      set(inside);
      this.closers.push(() => {
        set(!inside);
      });
    }
    enclose(start2, end) {
      this.out.openMark(start2);
      this.closers.push(() => {
        this.out.closeMark(start2, end);
      });
    }
    picture(state) {
      const { element, tag } = state;
      if (tag === "img") {
        const alt = attributeOf(element, "alt")?.trim() ?? "";
        if (isEmoji(alt)) {
          if (pictureBox(state)) this.out.write(alt, state.box);
          return;
        }
      }
      if (!this.takesLabels || NOT_PICTURES.has(tag) && !isImageButton(element)) return;
      const label = labelOf2(state);
      const isWhole = PICTURES.has(tag) || attributeOf(element, "role") === "img";
      if (label === "" && !isWhole) return;
      const { out, labels: labels2 } = this;
      const [words2, count] = [out.words, labels2.count];
      const write = () => {
        const said = labels2.count > count && labels2.last === label;
        if (label === "" || said || repeatsNeighbour(element, label)) return;
        const box = pictureBox(state);
        if (box) labels2.write(label, box);
      };
      const comesFirst = isWhole && (tag !== "svg" || attributeOf(element, "aria-label") !== null);
      if (comesFirst) write();
      if (tag === "canvas") this.fallback(state);
      this.closers.push(() => {
        if (out.words > words2) return;
        if (!comesFirst) write();
        if (label === "" && labels2.count === count && isLargePicture(state))
          this.omitted.add("pictures");
      });
    }
    fallback(state) {
      const canvas3 = state.element;
      if (!(canvas3 instanceof HTMLCanvasElement) || !canvas3.hasChildNodes()) return;
      if (!pictureBox(state)) return;
      if (canvas3.childElementCount === 0 && isBlankCanvas(canvas3)) return;
      const { lines, complete } = fallbackLines(canvas3);
      for (const line of lines) this.labels.write(line, state.box);
      if (!complete) this.omitted.add("labels");
    }
  };
  function clipsContent(state) {
    if (state.cachedStyle.overflows || state.style.overflowY !== "hidden") return false;
    const { element } = state;
    const height = scrollMetric(element, "clientHeight");
    return scrollMetric(element, "scrollHeight") > height + MIN_SCROLL_BOX && visibleBox(state, MIN_SCROLL_BOX) !== null;
  }
  var PICTURES = /* @__PURE__ */ new Set(["img", "svg", "canvas", "video"]);
  var NOT_PICTURES = new Set(
    "input select textarea iframe frame object embed html body".split(" ")
  );
  var LARGE_PICTURE = 100;
  var MIN_SCROLL_BOX = 40;
  var Svg = SVGElement;
  function isImageButton(element) {
    return element instanceof HTMLInputElement && element.type === "image";
  }
  function isLargePicture(state) {
    if (attributeOf(state.element, "alt") === "" || !visibleBox(state, LARGE_PICTURE)) return false;
    return pictureBox(state) !== null;
  }
  function isDecoratedAlone({ display, cachedStyle }) {
    return display.startsWith("inline-") || /^(?:absolute|fixed)$/.test(cachedStyle.position);
  }

  // extension/page/visibility/text/math.ts
  function isFormula(element) {
    if (kindOf2(element) !== "math" || queryAll(element, "*").length > MAX_ELEMENTS) return false;
    return queryAll(element, "a, input, select, textarea, iframe, object, embed").length === 0;
  }
  function formulaBeside(drawing) {
    if (tagOf(drawing) === "form") return null;
    for (const sibling of [drawing.previousElementSibling, drawing.nextElementSibling]) {
      const inner = sibling && tagOf(sibling) !== "form" ? sibling.firstElementChild : null;
      if (inner instanceof MathMLElement && isFormula(inner)) return inner;
    }
    return null;
  }
  function hasSameSymbols(formula, drawn) {
    const key = (text) => (text.normalize("NFKD").match(/[\p{Lu}\p{Ll}\p{Lo}\p{N}]/gu) ?? []).sort().join("");
    return drawn !== "" && formula.length <= drawn.length * 2 + 10 && key(formula) === key(drawn);
  }
  function formulaText(formula, read2) {
    return spell(formula, read2, 0).replace(/ +/g, " ").trim();
  }
  var MAX_ELEMENTS = 5e3;
  var MAX_DEPTH3 = 60;
  var TOKENS = /* @__PURE__ */ new Set(["mi", "mn", "mo", "ms", "mtext"]);
  var KINDS = /* @__PURE__ */ new Set([
    ...TOKENS,
    ...`math mrow texatom mstyle mpadded mphantom menclose merror semantics maction mspace mfrac msqrt
  mroot msub msup msubsup munder mover munderover mmultiscripts mprescripts none mtable mtr
  mlabeledtr mtd annotation annotation-xml`.split(/\s+/)
  ]);
  function kindOf2(element) {
    const name = attributeOf(element, "data-mml-node") ?? tagOf(element).replace(/^mjx-/, "");
    return name.toLowerCase();
  }
  function spell(element, read2, depth) {
    const kind = kindOf2(element);
    if (kind.startsWith("annotation")) return "";
    if (kind === "mspace") return " ";
    const children = TOKENS.has(kind) || depth > MAX_DEPTH3 ? [] : operandsOf(element, kind);
    if (children.length === 0) return plainSymbols(read2(element));
    const parts = children.map((child) => spell(child, read2, depth + 1));
    if (parts.every((part) => part.trim() === "")) return "";
    const [first = "", second = "", third = ""] = parts;
    switch (kind) {
      case "mfrac":
        return hasNoBar(element) ? `${first}; ${second}` : `${grouped(first)}/${grouped(second)}`;
      case "msqrt":
        return `\u221A(${joined(parts.filter(isNotRadical), [])})`;
      case "mroot": {
        const operands = parts.filter(isNotRadical);
        const [base = "", index = ""] = element instanceof SVGElement ? operands.reverse() : operands;
        return `(${base})${raised(`1/${grouped(index)}`)}`;
      }
      case "msub":
      case "munder":
        return baseOf(first) + lowered(second);
      case "mover":
        return baseOf(first) + (accentFor(second) ?? raised(second));
      case "msup":
        return baseOf(first) + (/^[′″‴]+$/.test(second) ? second : raised(second));
      case "msubsup":
      case "munderover":
        return baseOf(first) + lowered(second) + raised(third);
      case "mmultiscripts": {
        const split = children.findIndex((child) => kindOf2(child) === "mprescripts");
        const scripts = (some) => some.map((part, index) => index % 2 === 0 ? lowered(part) : raised(part)).join("");
        if (split < 0) return first + scripts(parts.slice(1));
        return `${scripts(parts.slice(split + 1))} ${first}${scripts(parts.slice(1, split))}`;
      }
      case "mtable":
        return parts.join("; ");
      case "mtr":
      case "mlabeledtr":
        return parts.join(", ");
      default:
        return joined(parts, children);
    }
  }
  function operandsOf(element, kind) {
    if (element instanceof MathMLElement) return [...element.children];
    const [operands, upper] = [[], []];
    const gather = (parent, into, depth) => {
      for (const child of queryAll(parent, ":scope > *")) {
        const name = kindOf2(child);
        const isBox2 = kind === "munderover" && name === "munder" && depth > 0 && into !== upper;
        if (KINDS.has(name) && !isBox2) into.push(child);
        else if (depth < 8)
          gather(child, name === "over" || name === "root" ? upper : into, depth + 1);
      }
    };
    gather(element, operands, 0);
    const all2 = [...operands, ...upper];
    if (kind !== "msubsup" && kind !== "munderover") return all2;
    return [...all2.slice(0, 1), ...all2.slice(1).sort((a, b) => boxOf(b).bottom - boxOf(a).bottom)];
  }
  function joined(parts, children) {
    const shown2 = parts.filter((part) => part !== "");
    if (shown2.length === 1) return shown2.join("");
    let text = "";
    let standsApart = false;
    parts.forEach((part, index) => {
      if (part === "") return;
      const child = children[index];
      const isWord = new RegExp("^\\p{L}{2,}$", "u").test(part);
      const isFraction = child !== void 0 && /^[^/]+\/[^/]+$/.test(part) && part.length > 2;
      const touches = /[\p{L}\p{N})\uFDD4\uFDD6]$/u.test(text.slice(-2));
      if (touches && /^[\p{L}\p{N}(√]/u.test(part) && (standsApart || isWord || isFraction))
        text += " ";
      text += part;
      standsApart = isWord || isFraction || /[\uFDD4\uFDD6]$/.test(part);
    });
    return text;
  }
  function hasNoBar(fraction) {
    if (fraction instanceof MathMLElement)
      return parseFloat(fraction.getAttribute("linethickness") ?? "") === 0;
    return queryAll(fraction, ":scope > rect, mjx-line").length === 0;
  }
  function isNotRadical(part) {
    return part !== "\u221A" && part !== "";
  }
  function grouped(text) {
    return new RegExp("^(?:[\\p{N}.]+|\\p{L}\\p{M}*|\\([^()]*\\))$", "u").test(text) ? text : `(${text})`;
  }
  function baseOf(text) {
    return /[-+−/]/.test(text.slice(1)) && !/[)\]}|]$/.test(text) ? `(${text})` : text;
  }
  function accentFor(sign) {
    return new RegExp("^\\p{M}$", "u").test(sign) ? sign : ACCENTS.find(([signs]) => signs.test(sign))?.[1];
  }
  var ACCENTS = [
    [/^[\^ˆ]$/, "\u0302"],
    [/^[~˜]$/, "\u0303"],
    [/^[¯ˉ‾―]$/, "\u0304"],
    [/^˙$/, "\u0307"]
  ];
  function raised(text) {
    return text && MARK.superscriptStart + text + MARK.superscriptEnd;
  }
  function lowered(text) {
    return text && MARK.subscriptStart + text + MARK.subscriptEnd;
  }
  function plainSymbols(text) {
    return text.replace(/[\u{1D434}-\u{1D467}\u{1D6E2}-\u{1D71B}ℎ]/gu, (letter) => letter.normalize("NFKC")).replace(/[\u2061-\u2064\u200B]/g, "").replace(/\s+/g, " ");
  }

  // extension/page/visibility/text/formulas.ts
  function formulaAt(state, visibleText2) {
    const { element, tag } = state;
    if ((tag === "g" || tag.endsWith("math")) && isFormula(element)) {
      if (!(element instanceof SVGElement))
        return { text: formulaText(element, visibleText2), isLabel: false };
      const glyphs = (token) => visibleText2(token) || outlinedText(token);
      return pictureBox(state) && asLabel(formulaText(element, glyphs));
    }
    const isDrawing = (tag === "span" || tag === "img") && attributeOf(element, "aria-hidden") === "true";
    const source = isDrawing ? formulaBeside(element) : null;
    if (!source || isRedacted(source) || [...queryAll(source, "*")].some(isRedacted)) return null;
    if (queryAll(element, "a, iframe, object, embed").length > 0) return null;
    let symbols = "";
    const text = formulaText(source, (token) => {
      const own = stripMarks(token.textContent);
      symbols += own;
      return own;
    });
    const drawn = visibleText2(element);
    if (drawn.includes(REDACTED)) return null;
    if (hasSameSymbols(symbols, drawn)) return { text, isLabel: false };
    return drawn === "" && pictureBox(state) ? asLabel(text) : null;
  }
  function asLabel(text) {
    return { text: spellScripts(text), isLabel: true };
  }
  function outlinedText(token) {
    const characters = Array.from(queryAll(token, "[data-c]"), (glyph) => {
      const code = parseInt(attributeOf(glyph, "data-c") ?? "", 16);
      if (isRedacted(glyph)) return REDACTED;
      const state = renderStateOf(glyph);
      const shows = code === 32 || code === 160 || visibleBox(state, 0.1) !== null;
      return shows && code >= 0 && code <= 1114111 ? stripMarks(String.fromCodePoint(code)) : "";
    });
    return characters.join("");
  }

  // extension/page/dom/embed-window.ts
  function windowOfEmbed(embed) {
    return embedWindows().get(embed) ?? null;
  }
  var embedWindows = domCached(() => {
    const owners = [...document.querySelectorAll("iframe, frame, object")];
    const owned = new Set(owners.map((owner) => owner.contentWindow));
    const known2 = /* @__PURE__ */ new Map();
    const foreign = [];
    for (let index = 0; index < window.length; index++) {
      const child2 = window[index];
      if (!child2 || owned.has(child2)) continue;
      if (Object.getPrototypeOf(child2) === null) foreign.push(child2);
      else known2.set(child2.frameElement, child2);
    }
    const [embed, ...rivals] = [...document.querySelectorAll("embed")].filter((e) => !known2.has(e));
    const [child, ...others] = foreign;
    if (embed && child && rivals.length + others.length === 0) known2.set(embed, child);
    return known2;
  });

  // extension/page/visibility/text/frames.ts
  var FRAME_TAGS = /* @__PURE__ */ new Set(["iframe", "frame", "object", "embed"]);
  var MAX_SLOTS2 = 1e3;
  function slotOf(element, state, at) {
    const window2 = element instanceof HTMLEmbedElement ? windowOfEmbed(element) : element.contentWindow ?? null;
    if (!window2 && !(element instanceof HTMLEmbedElement)) return null;
    const box = state && visibleBox(state, MIN_FRAME_SIZE);
    const place = box && isIllegible(state, box) ? NO_PLACE : window2 && frameIndexes().get(window2);
    const outOfView = box && positionOutOfView(element);
    return { place: place ?? null, src: sourceOf(element), visible: box !== null, at, outOfView };
  }
  function positionOutOfView(element) {
    const { left, top: top2, right, bottom } = boxOf(element);
    const outside = right <= 0 || bottom <= 0 || left >= innerWidth || top2 >= innerHeight;
    return outside ? { x: Math.round(left), y: Math.round(top2) } : null;
  }
  var MAX_URL = 2e4;
  var MIN_FRAME_SIZE = 10;
  var NO_PLACE = 2 ** 32 - 1;
  var frameIndexes = domCached(() => {
    const known2 = /* @__PURE__ */ new Map();
    for (let index = 0; index < window.length; index++) known2.set(window[index], index);
    return known2;
  });
  function isIllegible({ element, opacity }, box) {
    return opacity < 0.2 || box.width < element.clientWidth * 0.3 || box.height < element.clientHeight * 0.3;
  }
  function sourceOf(element) {
    if (element instanceof HTMLIFrameElement && element.hasAttribute("srcdoc")) return "about:srcdoc";
    const url = element instanceof HTMLObjectElement ? element.data : element.src;
    return url.slice(0, MAX_URL) || "about:blank";
  }

  // extension/page/visibility/text/css-content.ts
  function parseContent(content) {
    const parts = [];
    for (const [token, name, inside = ""] of content.matchAll(TOKEN2)) {
      if (token === "/") break;
      if (token.startsWith('"')) parts.push({ type: "text", text: unquote(token) });
      else if (token === "open-quote" || token === "close-quote")
        parts.push({ type: "quote", opens: token === "open-quote" });
      else if (name === "counter" || name === "counters") {
        const [counter = "", ...rest] = inside.match(ARGUMENT) ?? [];
        const separator = name === "counters" ? unquote(rest.shift() ?? '""') : null;
        parts.push({ type: "counter", name: counter, separator, style: rest[0] ?? "decimal" });
      }
    }
    return parts;
  }
  function stringsIn(value) {
    return (value.match(new RegExp(STRING, "g")) ?? []).map(unquote);
  }
  function formatCounter(value, style) {
    if (style === "decimal") return String(value);
    if (style === "decimal-leading-zero") return String(value).padStart(2, "0");
    const symbol = SYMBOLS.get(style);
    if (symbol !== void 0) return symbol;
    const [, letterCase, system] = /^(lower|upper)-(alpha|latin|greek|roman)$/.exec(style) ?? [];
    if (!system) return null;
    if (value < 1 || system === "roman" && value > 3999) return String(value);
    const text = system === "roman" ? roman(value) : alphabetic(value, system === "greek" ? GREEK : LATIN);
    return letterCase === "upper" ? text.toUpperCase() : text;
  }
  var STRING = String.raw`"(?:[^"\\]|\\[^])*"`;
  var TOKEN2 = new RegExp(
    String.raw`${STRING}|([\w-]+)\(((?:${STRING}|\((?:${STRING}|[^"()])*\)|[^"()])*)\)|[\w-]+|/`,
    "g"
  );
  var ARGUMENT = new RegExp(String.raw`${STRING}|[^\s,]+`, "g");
  var LATIN = "abcdefghijklmnopqrstuvwxyz";
  var GREEK = "\u03B1\u03B2\u03B3\u03B4\u03B5\u03B6\u03B7\u03B8\u03B9\u03BA\u03BB\u03BC\u03BD\u03BE\u03BF\u03C0\u03C1\u03C3\u03C4\u03C5\u03C6\u03C7\u03C8\u03C9";
  var SYMBOLS = new Map(Object.entries({ none: "", disc: "\u2022", circle: "\u25E6", square: "\u25AA" }));
  var NUMERALS = Object.entries({
    ...{ m: 1e3, cm: 900, d: 500, cd: 400, c: 100, xc: 90 },
    ...{ l: 50, xl: 40, x: 10, ix: 9, v: 5, iv: 4, i: 1 }
  });
  function unquote(string) {
    return string.slice(1, -1).replace(
      /\\(?:([\da-f]{1,2}) ?|([^]))/g,
      (_all, code, character) => code ? String.fromCharCode(parseInt(code, 16)) : character ?? ""
    );
  }
  function alphabetic(value, letters) {
    let text = "";
    for (let rest = value; rest > 0; rest = Math.floor((rest - 1) / letters.length))
      text = letters.charAt((rest - 1) % letters.length) + text;
    return text;
  }
  function roman(value) {
    let [text, rest] = ["", value];
    for (const [numeral, worth] of NUMERALS) {
      text += numeral.repeat(Math.floor(rest / worth));
      rest %= worth;
    }
    return text;
  }

  // extension/page/visibility/text/counters.ts
  function countersAt(element, pseudo) {
    return counterWalk().valuesAt(element, pseudo);
  }
  var TIME_MS = 1500;
  var MAX_NESTING = 32;
  var LISTS = /* @__PURE__ */ new Set(["ol", "ul", "menu"]);
  var CounterWalk = class {
    counters = /* @__PURE__ */ new Map();
    shown = /* @__PURE__ */ new Map();
    path = [];
    next = document.documentElement;
    timeLeft = TIME_MS;
    valuesAt(element, pseudo) {
      const deadline = performance.now() + this.timeLeft;
      let values = this.shown.get(element)?.[pseudo];
      while (!values && performance.now() < deadline && this.step())
        values = this.shown.get(element)?.[pseudo];
      this.timeLeft = deadline - performance.now();
      return values ?? null;
    }
    step() {
      let node = this.next;
      if (node === null) {
        const open = this.path.at(-1);
        if (!open) return false;
        if (open.generates) this.visitPseudo(open, "::after");
        for (const name of open.ending) this.counters.get(name)?.pop();
        this.path.pop();
        node = open.element;
      } else if (isElement(node) && this.enter(node)) {
        this.next = flatFirst(node);
        return true;
      }
      const parent = this.path.at(-1);
      this.next = parent ? flatNext(node, parent.element) : null;
      return true;
    }
    enter(element) {
      const style = getComputedStyle(element);
      const { display } = style;
      if (display === "none") return false;
      const tag = tagOf(element);
      const open = { element, generates: mayGenerateText(element, tag), ending: [] };
      if (LISTS.has(tag)) {
        const list = element instanceof HTMLOListElement ? element : null;
        const step = list?.reversed ? -1 : 1;
        const counted = step < 0 && attributeOf(element, "start") === null;
        const first = counted ? element.childElementCount : list?.start ?? 1;
        this.create("list-item", first - step, open).step = step;
      }
      if (display !== "contents") this.apply(style, open);
      const isItem = display.includes("list-item");
      if (isItem && !style.counterIncrement.includes("list-item")) {
        const counter = this.innermost("list-item");
        const stated = element instanceof HTMLLIElement && element.hasAttribute("value");
        counter.value = stated ? element.value : counter.value + counter.step;
      }
      this.path.push(open);
      if (open.generates && isItem) this.visitPseudo(open, "::marker");
      if (open.generates) this.visitPseudo(open, "::before");
      return true;
    }
    visitPseudo({ element }, pseudo) {
      const style = getComputedStyle(element, pseudo);
      const { content } = style;
      if (content === "none" || content === "normal" || style.display === "none") return;
      this.apply(style, null);
      const values = /* @__PURE__ */ new Map();
      for (const part of parseContent(content)) {
        if (part.type !== "counter") continue;
        const nested = this.counters.get(part.name)?.slice(-MAX_NESTING) ?? [];
        values.set(part.name, nested.length > 0 ? nested.map(({ value }) => value) : [0]);
      }
      if (values.size > 0) this.shown.set(element, { ...this.shown.get(element), [pseudo]: values });
    }
    apply(style, own) {
      for (const [name, value] of pairsIn(style.counterReset)) this.create(name, value, own);
      for (const [name, value] of pairsIn(style.counterIncrement))
        this.innermost(name).value += value;
      for (const [name, value] of pairsIn(style.counterSet)) this.innermost(name).value = value;
    }
    innermost(name) {
      return this.counters.get(name)?.at(-1) ?? this.create(name, 0, null);
    }
    /** Later siblings inherit a new counter, unless their parent has one of that name. */
    create(name, value, own) {
      const nested = this.counters.get(name) ?? [];
      this.counters.set(name, nested);
      const parent = this.path.at(-1) ?? null;
      const last = nested.at(-1);
      if (last?.parent === parent) return Object.assign(last, { value, step: 1 });
      const endsWith = last && own ? own : parent ?? own;
      const counter = { value, step: 1, parent };
      endsWith?.ending.push(name);
      nested.push(counter);
      return counter;
    }
  };
  var counterWalk = domCached(() => new CounterWalk());
  function pairsIn(value) {
    if (value === "none") return [];
    return Array.from(value.matchAll(/(\S+) (-?\d+)/g), ([, name = "", n]) => [name, Number(n)]);
  }

  // extension/page/visibility/text/generated.ts
  function generatedText(host, pseudo) {
    const style = getComputedStyle(host.element, pseudo);
    let { content } = style;
    if (pseudo === "::marker" && content === "normal") content = host.cachedStyle.listStyleType;
    if (!/"[^"]|counter|quote/.test(content)) return null;
    if (content.length > MAX_CONTENT) return pseudoState(host, style) ? "unsure" : "hidden";
    let text = "";
    let inexact = false;
    for (const part of parseContent(content)) {
      if (part.type === "text") text += part.text;
      else if (part.type === "quote") text += quoteMark(host, style, part.opens);
      else if (style.display !== "none") {
        const nested = countersAt(host.element, pseudo)?.get(part.name) ?? [];
        const values = part.separator === null ? nested.slice(-1) : nested;
        const spelled = values.map((value) => formatCounter(value, part.style));
        inexact ||= values.length === 0 || spelled.includes(null);
        text += spelled.map((one, index) => one ?? values[index]).join(part.separator ?? "");
      }
    }
    text = withoutPrivateUse(stripMarks(text));
    const length = text.replace(/[\s\p{Cf}\p{M}]/gu, "").length;
    if (length === 0) return inexact ? "unsure" : null;
    const state = pseudoState(host, style);
    if (state && isIconText(text, state.cachedStyle)) return null;
    const visibility = state ? textVisibility(state, pseudo, length) : "hidden";
    if (!state || visibility !== "visible") return visibility === "unsure" ? visibility : "hidden";
    return { text, state, inexact };
  }
  function placeOf({ style, display }, host, pseudo) {
    const { left, right, top: top2, bottom } = host.box;
    const height = parseFloat(style.fontSize) * 1.15;
    const isLast = pseudo === "::after";
    const isOneLine = bottom - top2 < height * 1.7;
    const y = isOneLine ? (top2 + bottom - height) / 2 : isLast ? bottom - height : top2;
    const line = { left, right, top: y, bottom: y + height };
    if (display === "inline" && pseudo !== "::marker") {
      const gap2 = (margin, padding) => parseFloat(margin) + parseFloat(padding) >= MIN_WORD_GAP ? 3 /* Space */ : 0 /* None */;
      const before = gap2(style.marginInlineStart, style.paddingInlineStart);
      return { before, box: line, after: gap2(style.marginInlineEnd, style.paddingInlineEnd) };
    }
    const isBeside = pseudo === "::marker" || display.startsWith("inline") || isOneLine || isOutOfFlow(style) || style.cssFloat !== "none" || /flex|grid/.test(host.display);
    const gap = isBeside ? 3 /* Space */ : 5 /* Line */;
    const x = isLast ? right : left;
    return { before: gap, box: { ...line, left: x, right: x }, after: gap };
  }
  var MAX_CONTENT = 2e4;
  var MAX_QUOTE_DEPTH = 8;
  var QUOTES = [
    [/^(?:de|cs|sk)\b/i, "\u201E\u201C\u201A\u2018"],
    [/^fr\b/i, "\xAB\xBB\xAB\xBB"],
    [/^(?:ru|uk)\b/i, "\xAB\xBB\u201E\u201C"],
    [/^(?:it|el)\b/i, "\xAB\xBB\u201C\u201D"],
    [/^ja\b/i, "\u300C\u300D\u300E\u300F"]
  ];
  function quoteMark(host, { quotes }, opens) {
    let depth = 0;
    let left = MAX_QUOTE_DEPTH;
    for (let at = host.parent; at && left-- > 0; at = at.parent) if (at.tag === "q") depth++;
    const language = Element.prototype.closest.call(host.element, "[lang]");
    const code = language ? attributeOf(language, "lang") ?? "" : "";
    const marks = quotes === "auto" ? (QUOTES.find(([pattern]) => pattern.test(code))?.[1] ?? "\u201C\u201D\u2018\u2019").split("") : stringsIn(quotes);
    return marks[Math.min(depth * 2, marks.length - 2) + (opens ? 0 : 1)] ?? "";
  }

  // extension/page/visibility/text/markdown.ts
  var MarkdownWriter = class {
    constructor(out, omitted) {
      this.out = out;
      this.omitted = omitted;
    }
    out;
    omitted;
    headings = [];
    /** The next number of each open list. */
    lists = [];
    row = null;
    /** By row group: for each column, how many more rows its last cell covers. */
    spans = /* @__PURE__ */ new Map();
    inCode = false;
    inHeading = false;
    /** Null for an element that gets no markup. */
    open(state) {
      if (this.inCode) return null;
      switch (kindOf3(state)) {
        case "heading":
          return this.inHeading ? null : this.heading(state);
        case "list":
          return this.list(state);
        case "item":
          return this.item(state);
        case "row":
          return this.tableRow(state);
        case "cell":
          return this.cell(state);
        case "code":
          return this.code();
        case void 0:
          return null;
      }
    }
    /** A transparent row or cell still takes its place in the table. */
    skip(state) {
      if (this.inCode || state.display === "none") return;
      const kind = kindOf3(state);
      if (kind === "cell") this.cell(state);
      else if (kind === "row") this.tableRow(state)(false);
    }
    heading({ element, tag }) {
      const { out } = this;
      const stated = Number(attributeOf(element, "aria-level") ?? /^h(\d)$/.exec(tag)?.[1]);
      const level = stated >= 1 ? Math.min(Math.floor(stated), 6) : 2;
      const mark = out.mark();
      out.openMarkup(6 /* Paragraph */, `${"#".repeat(level)} `);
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
      this.lists.push(ordered ? counted ? element.childElementCount : element.start : 1);
      this.out.gap(4 /* Block */);
      return () => {
        this.lists.pop();
        this.out.gap(4 /* Block */);
      };
    }
    item(state) {
      const { element, display, parent } = state;
      if (display === "inline") return null;
      const { out, lists } = this;
      const stated = element instanceof HTMLLIElement && element.hasAttribute("value");
      const number = stated ? element.value : lists.at(-1) ?? 1;
      const reversed = parent?.element instanceof HTMLOListElement && parent.element.reversed;
      if (lists.length > 0) lists[lists.length - 1] = number + (reversed ? -1 : 1);
      const mark = out.mark();
      const indent = out.prefix === "" ? "  ".repeat(Math.min(Math.max(lists.length - 1, 0), MAX_INDENT)) : "";
      if (out.prefix.length < MAX_PREFIX)
        out.openMarkup(5 /* Line */, `${indent}${this.bullet(state, number)} `);
      return () => {
        out.cancel(mark);
        out.gap(5 /* Line */);
      };
    }
    /** The item's number as the page draws it, or else a dash. */
    bullet(state, number) {
      const type2 = state.cachedStyle.listStyleType;
      if (!state.display.includes("list-item") || UNNUMBERED.test(type2)) return "-";
      const { element, tag } = state;
      if (mayGenerateText(element, tag) && getComputedStyle(element, "::marker").content !== "normal")
        return "-";
      const spelled = formatCounter(number, type2);
      if (spelled === null) this.omitted.add("generated");
      return `${spelled ?? number}.`;
    }
    tableRow({ element, parent }) {
      const { out, row: outer } = this;
      out.gap(5 /* Line */);
      const mark = out.mark();
      const spans = (this.spans.get(parent) ?? []).map((rows2) => rows2 - 1);
      this.spans.set(parent, spans);
      const layout2 = element instanceof HTMLTableRowElement && (element.childElementCount < 2 && !spans.some((rows2) => rows2 > 0) || isPresentational(element));
      this.row = layout2 ? null : { start: mark.length, cells: 0, column: 0, skipped: 0, spans };
      return (cut) => {
        const cells = this.row?.cells ?? 0;
        this.row = outer;
        if (!out.cancel(mark) && cells > 0 && !cut)
          out.closeMarkup(out.prefix === "" ? " |" : ` ${out.prefix}|`);
        out.gap(5 /* Line */);
      };
    }
    /**
     * Columns that an earlier cell spans are left empty, so that each cell stays under its heading.
     */
    cell({ element }) {
      const { out, row } = this;
      if (!row) return null;
      for (; (row.spans[row.column] ?? 0) > 0; row.column++) row.skipped++;
      const isNative = element instanceof Cell;
      const missing = isNative ? 0 : ariaNumber(element, "colindex") - 1 - row.column;
      if (missing > 0 && missing <= MAX_SPAN) {
        row.skipped += missing;
        row.column += missing;
      }
      if (out.prefix.length < MAX_PREFIX)
        out.openMarkup(
          out.text.length > row.start ? 3 /* Space */ : 5 /* Line */,
          "| ".repeat(row.skipped + 1)
        );
      const colSpan = isNative ? element.colSpan : ariaNumber(element, "colspan");
      const rowSpan = isNative ? element.rowSpan || Infinity : ariaNumber(element, "rowspan");
      const columns = Math.min(colSpan, MAX_SPAN);
      if (rowSpan > 1) {
        for (let at = row.column; at < Math.min(row.column + columns, MAX_SPAN); at++)
          row.spans[at] = rowSpan;
      }
      row.cells++;
      row.column += columns;
      row.skipped = columns - 1;
      return ignore;
    }
    code() {
      const { out } = this;
      const mark = out.mark();
      out.openMarkup(5 /* Line */, out.prefix === "" ? "```\n" : "\n```\n");
      this.inCode = true;
      return (cut) => {
        this.inCode = false;
        if (!out.cancel(mark) && !cut) out.closeMarkup("\n```");
        out.gap(5 /* Line */);
      };
    }
  };
  var MAX_HEADINGS = 2e4;
  var MAX_INDENT = 8;
  var MAX_PREFIX = 200;
  var MAX_SPAN = 50;
  var Cell = HTMLTableCellElement;
  var KINDS2 = new Map(
    [
      ["heading", "h1 h2 h3 h4 h5 h6 heading"],
      ["list", "ul ol list"],
      ["item", "li listitem"],
      ["row", "tr row"],
      ["cell", "td th cell gridcell columnheader rowheader"],
      ["code", "pre"]
    ].flatMap(([kind, names2]) => names2.split(" ").map((name) => [name, kind]))
  );
  var UNNUMBERED = /^(?:none|disc|circle|square|disclosure-.*|".*)$/s;
  function kindOf3({ element, tag }) {
    const role = attributeOf(element, "role") ?? tag;
    return KINDS2.get(role) ?? (role === "presentation" || role === "none" ? void 0 : KINDS2.get(tag));
  }
  function ariaNumber(element, name) {
    return Math.max(parseInt(attributeOf(element, `aria-${name}`) ?? "") || 1, 1);
  }
  function isPresentational(row) {
    const role = row.closest("table")?.getAttribute("role");
    return role === "presentation" || role === "none";
  }
  function ignore() {
  }

  // extension/page/visibility/text/walker.ts
  var TextWalker = class _TextWalker {
    constructor(options) {
      this.options = options;
      this.budget = options.budget;
      const { marks, formatted } = options;
      this.annotator = marks && new Annotator(this.out, this.omitted, marks, formatted);
      this.deadline = performance.now() + options.timeMs;
    }
    options;
    out = new TextWriter();
    omitted = /* @__PURE__ */ new Set();
    markdown = new MarkdownWriter(this.out, this.omitted);
    slots = [];
    /** Pieces of text left out because no person could see them. */
    hidden = 0;
    /** The last element that the walk visited. */
    lastElement = null;
    budget;
    annotator;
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
      if (parent && isInsideSecretField(parent)) return true;
      return this.run(node, parent && renderStateOf(parent), false);
    }
    /**
     * Walks to the end of the document, from the node or from the last `tail` units of a text node.
     * The node must not be inside redacted content.
     */
    from(node, tail) {
      const parent = flatParent(node);
      if (isText(node)) this.skipped = Math.max(0, node.length - tail);
      return this.run(node, parent && renderStateOf(parent), true);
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
          if (close === void 0 && pseudosWithText(parent).includes("::after"))
            this.writeGenerated(parent, "::after");
          if (close) close(false);
          else this.writeBoundary(parent);
          done = parent.element;
          parent = parent.parent;
        } else {
          done = node;
          if (isElement(node)) {
            const state = this.enter(node, parent, open);
            if (state) {
              parent = state;
              const isLeaf = this.writeLeaf(state) || this.writeFormula(state);
              if (!isLeaf) this.openGenerated(state, open);
              node = isLeaf ? null : flatFirst(node, state.tag);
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
    /** Starts an element. Null if it shows nothing. */
    enter(element, parent, open) {
      const tag = tagOf(element);
      if (NEVER_TEXT.has(tag)) return null;
      this.lastElement = element;
      const state = this.options.once ? new RenderState(element, tag, parent) : childRenderState(parent, element, tag);
      if (state.hidden) {
        if (this.options.formatted && tag === "input") this.restyledCheckbox(state);
        else if (this.options.formatted) this.markdown.skip(state);
        this.skip(element);
        this.options.onHidden?.(element);
        return null;
      }
      const inner = this.options.formatted ? this.markdown.open(state) : null;
      if (!inner) this.writeBoundary(state);
      const outer = this.options.onElement?.(state);
      open.push(
        outer ? (cut) => {
          outer(cut);
          if (inner) inner(cut);
          else this.writeBoundary(state);
        } : inner
      );
      if (this.annotator && !matchesSelectorRule(element)) {
        const close = this.annotator.open(state);
        if (close) this.beforeLeaving(state, open, close);
      }
      if (this.options.once && clipsContent(state)) {
        const { hidden } = this;
        this.beforeLeaving(state, open, () => {
          if (this.hidden > hidden) this.omitted.add("clipped");
        });
      }
      return state;
    }
    /** Adds a step to the leaving of the innermost open element, before its other steps. */
    beforeLeaving(state, open, step) {
      const later = open.pop();
      open.push((cut) => {
        step(cut);
        if (later) later(cut);
        else this.writeBoundary(state);
      });
    }
    openGenerated(state, open) {
      if (!this.annotator) return;
      const pseudos = pseudosWithText(state);
      if (state.display === "list-item") {
        const hasText2 = pseudos.includes("::marker") || state.cachedStyle.listStyleType[0] === '"';
        if (hasText2) this.writeGenerated(state, "::marker");
      }
      if (pseudos.includes("::before")) this.writeGenerated(state, "::before");
      if (!pseudos.includes("::after")) return;
      this.beforeLeaving(state, open, (cut) => {
        if (!cut) this.writeGenerated(state, "::after");
      });
    }
    writeGenerated(host, pseudo) {
      const generated = this.annotator && generatedText(host, pseudo);
      if (generated === null) return;
      if (generated === "hidden") {
        this.hidden++;
        return;
      }
      if (generated === "unsure" || generated.inexact) this.omitted.add("generated");
      if (generated === "unsure") return;
      const { before, box, after } = placeOf(generated.state, host, pseudo);
      this.out.gap(before);
      this.writeText(generated.text, generated.state, box);
      this.out.gap(after);
    }
    /** Writes the formula that the element draws, and returns whether there is one. */
    writeFormula(state) {
      if (!this.annotator || this.options.inFormula) return false;
      const formula = formulaAt(state, (part) => {
        const walker = new _TextWalker({
          budget: MAX_FORMULA,
          formatted: false,
          marks: "none",
          inFormula: true,
          timeMs: this.deadline - performance.now()
        });
        if (!walker.within(part)) this.stopped ||= performance.now() > this.deadline;
        this.hidden += walker.hidden;
        return walker.out.text;
      });
      if (!formula) return false;
      const { text, isLabel } = formula;
      if (isLabel) this.annotator.writeLabel(text, state);
      else this.out.write(this.options.marks === "none" ? unmarked(text) : text, state.box);
      return true;
    }
    restyledCheckbox(state) {
      if (this.annotator?.inCheckbox || !isField(state.element) || !isRestyledCheckbox(state)) return;
      this.checkbox(state.element, null);
    }
    checkbox(field, box) {
      if (!this.annotator || !markedLabelOf(field)) this.out.writeCheckbox(fieldText(field, 1), box);
    }
    writeBoundary({ display, tag, contentClip, positioned }) {
      if (this.annotator && contentClip === EMPTY_RECT && positioned?.contentClip === EMPTY_RECT)
        return;
      if (display === "inline" || display === "contents" || display.startsWith("ruby")) {
        this.out.gap(tag === "img" || tag === "svg" ? 2 /* Box */ : 1 /* Inline */);
      } else {
        this.out.gap(display.startsWith("inline") || display === "math" ? 2 /* Box */ : 4 /* Block */);
      }
    }
    /** Writes the element and returns true if it is a leaf, whose children must not be walked. */
    writeLeaf(state) {
      const { element, tag } = state;
      if (matchesSelectorRule(element)) {
        if (state.display === "contents" || isVisible(element)) this.out.write(REDACTED, null);
        this.addHiddenFrames(element);
      } else if (!LEAF_TAGS.has(tag)) {
        if (attributeOf(element, "contenteditable") === null || !isSecretField(element)) return false;
        if (this.options.formatted && visibleBox(state, 2)) this.out.write(SECRET_FIELD, null);
      } else if (tag === "br") {
        this.out.newline();
      } else if (isField(element)) {
        this.field(element, state);
      } else if (FRAME_TAGS.has(tag)) {
        return this.frame(element, state);
      }
      return true;
    }
    field(field, state) {
      const caption = inputButtonLabel(field);
      if (caption === null && !this.options.formatted) return;
      const box = visibleBox(state, 4);
      const checkable = field.type === "checkbox" || field.type === "radio";
      if (checkable && this.annotator?.inCheckbox) return;
      if (checkable) {
        if (box) this.checkbox(field, box);
        else this.restyledCheckbox(state);
      } else if (box && isValueLegible(state, box)) {
        this.out.gap(3 /* Space */);
        const shown2 = caption ?? fieldText(field, this.budget + 1);
        const group = field instanceof HTMLInputElement && /^\[([A-Z]{0,4}\d{1,6})\]$/.exec(shown2)?.[1];
        if (group) this.out.writeGroup(group, box);
        else this.out.write(shown2, null);
        this.out.gap(3 /* Space */);
      } else if (!isSecretField(field) && field.value !== "") {
        this.hidden++;
      }
    }
    frame(element, state) {
      const slot = slotOf(element, state, this.out.text.length);
      if (slot && this.slots.length < MAX_SLOTS2) this.slots.push(slot);
      if (slot?.visible) this.out.gap(5 /* Line */);
      return slot !== null || !(element instanceof HTMLObjectElement);
    }
    text(node, state) {
      const { data } = node;
      const first = this.skipped;
      this.skipped = 0;
      if (!/[^ \t\n\r\f]/.test(data)) {
        if (data.includes("\n") || data.length > 1 ? state.cachedStyle.preservesWhiteSpace : false)
          this.writePreformatted(data.slice(0, 200), null);
        else if (data !== "") this.out.gap(3 /* Space */);
        return;
      }
      if (this.annotator && isIconText(data, state.cachedStyle) || isDrawnCode(node)) return;
      const runsOf = this.options.once ? visibleRuns : cachedVisibleRuns;
      let lost = false;
      for (let start2 = first, size = FIRST_PIECE; start2 < data.length; size *= 2) {
        if (start2 > first && (this.out.text.length > this.budget || performance.now() > this.deadline)) {
          this.stopped = true;
          break;
        }
        const end = pieceEnd(data, start2 + size);
        let at = start2;
        for (const run2 of runsOf(node, data, start2, end, state)) {
          if (/\S/.test(data.slice(at, run2.start))) lost = this.writeEllipsis();
          this.writeText(data.slice(run2.start, run2.end), state, run2.box);
          at = run2.end;
        }
        if (at < end && /\S/.test(data.slice(at, end)))
          lost = at > start2 ? this.writeEllipsis() : true;
        start2 = end;
      }
      if (lost) this.hidden++;
    }
    /** Shows where part of a text is clipped away. */
    writeEllipsis() {
      this.out.write("\u2026", null);
      this.out.gap(3 /* Space */);
      return true;
    }
    writeText(raw, state, box) {
      const { out } = this;
      let text = stripMarks(raw);
      if (state.cachedStyle.masked) text = "\u2022\u2022\u2022";
      if (/[\t\n\r\f]| {2}/.test(text)) {
        if (state.cachedStyle.preservesWhiteSpace) {
          this.writePreformatted(text, box);
          return;
        }
        text = text.replace(/[ \t\n\r\f]+/g, " ");
      }
      const [leads, trails] = [text.startsWith(" "), text.endsWith(" ")];
      if (leads) out.gap(3 /* Space */);
      const piece = leads || trails ? text.slice(Number(leads), trails ? -1 : void 0) : text;
      if (!this.annotator?.writeIfRaised(piece, box)) out.write(piece, box);
      if (trails) out.gap(3 /* Space */);
    }
    /**
     * Writes text with its white space. A final line break stays pending, so it can merge with a
     * block's.
     */
    writePreformatted(text, box) {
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
        if (isText(node) && /\S/.test(node.data) && !NEVER_TEXT.has(node.parentElement?.localName ?? "")) {
          this.hidden++;
          break;
        }
      }
      this.addHiddenFrames(element);
    }
    addHiddenFrames(element) {
      if (FRAME_TAGS.has(tagOf(element))) this.frame(element, null);
      else if (window.length > 0) {
        for (const frame of queryAll(element, "iframe, frame, object")) this.frame(frame, null);
      }
    }
  };
  function isInsideSecretField(element) {
    const region = Element.prototype.closest.call(element, "[contenteditable], textarea, select");
    return region !== null && isSecretField(region);
  }
  var FIRST_PIECE = 16384;
  var MAX_FORMULA = 1e5;
  var MAX_PEEK = 100;
  var NEVER_TEXT = new Set(
    "head script style template noscript link meta title desc metadata defs symbol clipPath mask pattern marker".split(
      " "
    )
  );
  var LEAF_TAGS = /* @__PURE__ */ new Set([
    ...FRAME_TAGS,
    ..."br input textarea select canvas video audio progress meter".split(" ")
  ]);
  function pieceEnd(data, wanted) {
    if (wanted >= data.length) return data.length;
    return (data.charCodeAt(wanted) & 64512) === 56320 ? wanted + 1 : wanted;
  }

  // extension/page/visibility/text/breaks.ts
  var LINE = "\u2028";
  var BORDER = "\u2000|\u2000";
  var ROW_START = `${LINE}|\u2000`;
  var ROW_END = `\u2000|${LINE}`;
  var MAX_TEXT = 2e3;
  var TIME_MS2 = 200;
  var UNIT = new RegExp(`(\\s*)(${MARK.labelStart}[^${MARK.labelEnd}]*|\\S)`, "g");
  function withBreaks(element, text) {
    const { solid, breaks } = layoutOf(element);
    let at = solid.indexOf(unmarked(text).replace(/\s/g, ""));
    if (at < 0 || breaks.size === 0) return text;
    const first = at;
    const borderAt = (index) => breaks.get(index)?.includes("|") ? breaks.get(index) : void 0;
    const broken = text.replace(UNIT, (whole, space, unit2) => {
      if (unmarked(unit2) === "") return whole;
      const index = at++;
      const isGap = space !== "" && index > first;
      return ((isGap ? breaks.get(index) : borderAt(index)) ?? space) + unit2;
    });
    return broken + (borderAt(at) ?? "");
  }
  var layoutOf = cachedPerNode((element) => {
    const borders = /* @__PURE__ */ new Map();
    const add = (border) => {
      const at = walker.out.text.length;
      borders.set(at, ((borders.get(at) ?? "") + border).replace(LINE + LINE, LINE));
    };
    let cells = 0;
    const walker = new TextWalker({
      budget: MAX_TEXT,
      formatted: false,
      marks: "none",
      timeMs: TIME_MS2,
      onElement(state) {
        if (state.element === element) return null;
        if (matches(state.element, CELL) && cells++ > 0) add(BORDER);
        if (!matches(state.element, ROW)) return null;
        cells = 0;
        add(ROW_START);
        return () => {
          add(ROW_END);
        };
      }
    });
    walker.within(element);
    const text = walker.out.text.slice(0, MAX_TEXT);
    const breaks = /* @__PURE__ */ new Map();
    let solid = "";
    for (let at = 0; at <= text.length; at++) {
      const [border, character] = [borders.get(at), text.charAt(at)];
      if (border) breaks.set(solid.length, border);
      else if (character === "\n" && !breaks.has(solid.length)) breaks.set(solid.length, LINE);
      if (/\S/.test(character)) solid += character;
    }
    return { solid, breaks };
  });

  // extension/page/visibility/text/passage.ts
  function contextIn({ all: all2, start: start2, end }, text) {
    const inside = all2.slice(start2, end);
    const at = inside.replace(/\s/g, " ").indexOf(text.replace(/\s/g, " "));
    if (at >= 0)
      return { before: all2.slice(0, start2 + at), after: all2.slice(start2 + at + text.length) };
    const separator = inside.replace(/\s/g, "") === text.replace(/\s/g, "") ? "" : " ";
    return { before: all2.slice(0, start2) + separator, after: separator + all2.slice(end) };
  }

  // extension/page/visibility/text/excerpt.ts
  function visibleText(node, max) {
    return textOf(node, max, false, null);
  }
  function drawnText(node, max) {
    return textOf(node, max, false, "none");
  }
  function markedText(node, max) {
    return textOf(node, max, false, "context");
  }
  function formattedText(node, max) {
    return unmarkedWithPowers(textOf(node, max, true, "context"));
  }
  function excerptOf(element, text, max) {
    const shown2 = truncate(text, cutOutsideLabel(text, max));
    const rest = unmarked(text.slice(shown2.length));
    const { before, after } = text === "" || isRedacted(element) ? NO_CONTEXT : contextOfText(element, unmarked(text));
    return {
      before: before.slice(-CONTEXT_LENGTH).toWellFormed(),
      text: hasLostLayout(element, shown2) ? withBreaks(element, shown2) : shown2,
      after: truncate(rest.slice(0, CONTEXT_LENGTH + 1) + after, CONTEXT_LENGTH),
      headings: text === "" ? void 0 : headingTexts(element)
    };
  }
  function excerptInPlaceOf(element, text) {
    const { all: all2 = "", start: start2 = 0, end = 0 } = typicalPassage(element) ?? {};
    const before = `${all2.slice(0, start2)} `.slice(-CONTEXT_LENGTH).toWellFormed();
    const after = truncate(` ${all2.slice(end)}`, CONTEXT_LENGTH);
    return { before, text, after, headings: headingTexts(element) };
  }
  var CONTEXT_LENGTH = 200;
  var TYPICAL_LENGTH = 600;
  var NO_CONTEXT = { before: "", after: "" };
  var MAX_NODES_BACK = 300;
  var TAIL = 1e3;
  var MAX_PASSAGE = 1e6;
  var MAX_HEADING = 80;
  var TIME_MS3 = 1e3;
  function textOf(node, max, formatted, marks) {
    if (!node.isConnected) return "";
    const root = node instanceof ShadowRoot ? node.host : node instanceof Document ? node.documentElement : node;
    const walker = new TextWalker({ budget: max, formatted, marks, timeMs: TIME_MS3 });
    walker.within(root);
    return truncate(walker.out.text, max);
  }
  var headingTexts = cachedPerNode((element) => {
    const headings = headingsOf(element).map((cells) => cells.map(headingText));
    return headings.length > 0 ? headings : void 0;
  });
  var headingText = cachedPerNode((cell) => drawnText(cell, MAX_HEADING).toWellFormed());
  function hasLostLayout(element, text) {
    if (text === "" || text.includes("\n") || isField(element) || isRedacted(element)) return false;
    const passage = hasContext(element) ? typicalPassage(element) : null;
    return !!passage && /[\n|]/.test(passage.all.slice(passage.start, passage.end));
  }
  function hasContext(element) {
    return element.isConnected && !renderStateOf(element).hidden && !isInsideSecretField(element);
  }
  function contextOfText(element, text) {
    if (!hasContext(element)) return NO_CONTEXT;
    const passage = text.length <= TYPICAL_LENGTH ? typicalPassage(element) : passageAround(element, text.length);
    return passage ? contextIn(passage, text) : NO_CONTEXT;
  }
  var typicalPassage = cachedPerNode((element) => passageAround(element, TYPICAL_LENGTH));
  function passageAround(element, length) {
    const near = walkAround(element, length, CONTEXT_LENGTH * 1.5);
    return near && near.start < CONTEXT_LENGTH && !near.exhausted ? walkAround(element, length, Infinity) : near;
  }
  function walkAround(element, length, back) {
    const own = {};
    const walker = new TextWalker({
      budget: MAX_PASSAGE,
      formatted: true,
      marks: "none",
      timeMs: TIME_MS3,
      onElement(state) {
        if (state.element !== element) return null;
        const span = own.span = walker.out.open();
        walker.budget = walker.out.text.length + length + 4 * CONTEXT_LENGTH;
        return () => {
          walker.out.close(span);
          walker.budget = walker.out.text.length + CONTEXT_LENGTH;
        };
      }
    });
    const { node, exhausted } = startBefore(element, back);
    walker.from(node, TAIL);
    if (!own.span) return null;
    const { start: start2, end } = own.span;
    return { all: walker.out.text, start: start2 < 0 ? end : start2, end, exhausted };
  }
  function startBefore(element, wanted) {
    let node = element;
    let parent = flatParent(node);
    let length = 0;
    for (let left = MAX_NODES_BACK; parent && length < wanted && left > 0; left--) {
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
      if (isText(node)) length += node.data.slice(-TAIL).trim().length;
    }
    return { node, exhausted: length < wanted };
  }
  function canEnter(element) {
    const { hidden, tag } = renderStateOf(element);
    return !hidden && !UNENTERED_TAGS.has(tag) && !matchesSelectorRule(element) && !isInsideSecretField(element);
  }
  var UNENTERED_TAGS = new Set(
    "script style noscript textarea select math svg canvas video audio object iframe".split(" ")
  );

  // extension/page/elements/raw-text.ts
  var NON_TEXT_ELEMENTS = "script, style, template, noscript, head, desc, datalist";
  function cleanPageText(text) {
    return text ? collapseWhitespace(stripMarks(text)) : "";
  }
  function rawText(top2, max, skips = NON_TEXT_ELEMENTS, rewrite) {
    let length = 0;
    let nodesLeft = max * 4;
    const visit = (element) => {
      const label = attributeOf(element, "aria-label") ?? attributeOf(element, "alt");
      let text = label ? `${label} ` : "";
      length += text.length;
      for (const child of flatChildren(element)) {
        if (length > max || nodesLeft-- < 0) break;
        if (child instanceof Text) {
          const data = child.data.slice(0, max * 4).replace(/\s+/g, " ");
          length += data.length;
          text += data;
        } else if (child instanceof Element && !matches(child, skips)) {
          const inner = visit(child);
          text += rewrite && inner ? rewrite(child, inner) : inner;
        }
      }
      return text;
    };
    return visit(top2);
  }
  var COUNTER = "0";
  var MAX_PARTS = 100;
  function rawGeneratedText(top2) {
    const inside = queryAll(top2, "*");
    const strings = [...ownGeneratedText(top2)];
    for (let index = 0; index < Math.min(inside.length, MAX_PARTS); index++)
      strings.push(...ownGeneratedText(inside[index]));
    return strings;
  }
  var ownGeneratedText = cachedPerNode((element) => {
    if (!mayGenerateText(element, tagOf(element))) return [];
    return ["::before", "::after"].flatMap((pseudo) => parseContent(getComputedStyle(element, pseudo).content)).map((part) => part.type === "text" ? part.text : part.type === "counter" ? COUNTER : "").filter((text) => /[\p{L}\p{N}]/u.test(text));
  });

  // extension/page/elements/editor-input.ts
  var MAX_DEPTH4 = 3;
  var MAX_INPUT_HEIGHT = 32;
  var MIN_WIDTH = 40;
  var MIN_HEIGHT = 12;
  var MAX_DISTANCE2 = 150;
  function hasEditContext(element) {
    if (!(element instanceof HTMLElement) || element instanceof HTMLFormElement) return false;
    return "editContext" in element && element.editContext !== null;
  }
  function editorDrawing(input) {
    if (!(input instanceof HTMLTextAreaElement) && !hasEditContext(input)) return null;
    if (matches(input, "[name], [aria-hidden=true], [tabindex^='-']") || !isHiddenInPlace(input)) {
      return null;
    }
    let box = flatParent(input);
    for (let depth = 1; box && depth < MAX_DEPTH4 && !isViewport(box); depth++) box = flatParent(box);
    if (!box || !isViewport(box) || isRootOrBody(box) || !isNear(input, box)) return null;
    const holdsForm = queryAll(box, "input[name], select[name], textarea[name], [type=submit i]");
    return holdsForm.length === 0 && isVisible(box) && !isRedacted(box) ? box : null;
  }
  function editorInputIn(wrapper) {
    const inputs2 = [...queryAll(wrapper, "textarea, [role=textbox]")].filter((input) => {
      const drawing = editorDrawing(input);
      return drawing !== null && (drawing === wrapper || flatParent(drawing) === wrapper);
    });
    return inputs2.length === 1 ? inputs2[0] ?? null : null;
  }
  function isHiddenInPlace(input) {
    const { position, color, zIndex } = getComputedStyle(input);
    if (position !== "absolute" && position !== "fixed") return false;
    if (!isCssVisible(input) || boxOf(input).height > MAX_INPUT_HEIGHT) return false;
    return color === "rgba(0, 0, 0, 0)" || Number(zIndex) < 0 || !isVisible(input);
  }
  function isViewport(box) {
    const { width, height } = boxOf(box);
    const { position, overflowX } = getComputedStyle(box);
    const clips2 = position !== "static" && overflowX !== "visible";
    return clips2 && width >= MIN_WIDTH && height >= MIN_HEIGHT;
  }
  function isNear(input, box) {
    const [own, around] = [boxOf(input), boxOf(box)];
    if (hasEditContext(input)) return true;
    const across = Math.max(around.left - own.left, own.left - around.right);
    const down = Math.max(around.top - own.top, own.top - around.bottom);
    return Math.max(across, down) <= MAX_DISTANCE2;
  }

  // extension/page/elements/roles.ts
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
    const explicit = explicitRole(element);
    if (explicit) return explicit;
    if (element instanceof HTMLInputElement) {
      return INPUT_ROLES.get(element.type) ?? (element.list ? "combobox" : "textbox");
    }
    if (element instanceof HTMLSelectElement) {
      return element.multiple || element.size > 1 ? "listbox" : "combobox";
    }
    if (isLink(element)) return "link";
    if (isEditor(element)) return "textbox";
    return TAG_ROLES.get(nativeProperty(element, "localName")) ?? "generic";
  }
  function isControl(element) {
    if (!matches(element, `${NATIVE}, [role], [contenteditable], body, canvas td`))
      return hasEditContext(element);
    if (matches(element, "canvas [role=grid] :is(td, [role=gridcell])")) return true;
    return matches(element, NATIVE) || WIDGET_ROLES.has(explicitRole(element) ?? "") || isEditor(element);
  }
  function hasClickHandlerHint(element) {
    if (isRootOrBody(element) || element instanceof HTMLLabelElement && element.control)
      return false;
    if (matches(element, "[onclick], [onmousedown], [tabindex]:not([tabindex^='-'])")) return true;
    if (getComputedStyle(element).cursor !== "pointer") return false;
    const parent = flatParent(element);
    return !parent || getComputedStyle(parent).cursor !== "pointer";
  }
  function isClickable(element) {
    return isControl(element) || hasClickHandlerHint(element);
  }
  function isLink(element) {
    return matches(element, LINK) && !isEditable(element);
  }
  function isTextField(element) {
    if (element instanceof HTMLInputElement) return !UNTYPED_INPUTS.has(element.type);
    return element instanceof HTMLTextAreaElement;
  }
  function isEditor(element) {
    if (hasEditContext(element)) return true;
    if (!isEditable(element) || element instanceof HTMLHtmlElement) return false;
    const parent = nativeProperty(element, "parentElement");
    return element instanceof HTMLBodyElement || !parent || !isEditable(parent);
  }
  function acceptsText(element) {
    return isTextField(element) || isEditor(element);
  }
  function acceptsChoice(element) {
    return element instanceof HTMLSelectElement || ["combobox", "listbox"].includes(roleOf(element)) || attributeOf(element, "aria-haspopup") === "listbox";
  }
  function isStepper(element) {
    return !isTextField(element) && ["slider", "spinbutton"].includes(roleOf(element));
  }
  function canvasAround(element) {
    return matches(element, "canvas *") ? Element.prototype.closest.call(element, "canvas") : null;
  }
  function isInput(element, ...types) {
    return element instanceof HTMLInputElement && types.includes(element.type);
  }
  function checkedState(element) {
    if (element instanceof HTMLInputElement && isInput(element, "checkbox", "radio")) {
      return element.checked;
    }
    if (CHECKABLE_ROLES.has(roleOf(element))) return attributeOf(element, "aria-checked") === "true";
    const pressed = attributeOf(element, "aria-pressed");
    return pressed === null ? null : pressed === "true";
  }
  function isDisabled(element) {
    const disabled = ":disabled:not(fieldset), [aria-disabled=true i]";
    return closest(element, (at) => matches(at, disabled)) !== null;
  }
  function isReadOnly(element) {
    if (isTextField(element) && element.readOnly) return true;
    return attributeOf(element, "aria-readonly") === "true";
  }
  function isInert(element) {
    const modals = openModals();
    if (modals.length > 0 && !modals.some((modal) => isWithin(element, modal))) return true;
    const nearest = closest(element, (at) => matches(at, "[inert], dialog:modal"));
    return nearest !== null && attributeOf(nearest, "inert") !== null;
  }
  var openModals = domCached(() => [...document.querySelectorAll("dialog:modal")]);
  function isEditable(element) {
    return element instanceof HTMLElement && nativeProperty(element, "isContentEditable");
  }
  function explicitRole(element) {
    const roles = attributeOf(element, "role")?.toLowerCase().split(/\s+/);
    return roles?.find((role) => WIDGET_ROLES.has(role) || OTHER_ROLES.has(role));
  }
  function words(list) {
    return new Set(list.split(/\s+/));
  }
  function pairs(list) {
    return new Map(list.split(/\s+/).map((pair) => pair.split(":")));
  }

  // extension/page/elements/name.ts
  var MAX_VISIBLE_NAME = 200;
  var MAX_INVISIBLE_NAME = 100;
  var MAX_UNRENDERED_LABEL = 60;
  var FROM_VALUE = "select, [role=combobox], [role=listbox], [role=textbox], [role=searchbox]";
  var DEFAULT_BUTTON_NAMES = /* @__PURE__ */ new Map([
    ["submit", "Submit"],
    ["image", "Submit"],
    ["reset", "Reset"]
  ]);
  var fullName = cachedPerNode((element) => computeName(element, false));
  function drawnName(element) {
    return computeName(element, true);
  }
  function computeName(element, drawn) {
    if (isRootOrBody(element) && !acceptsText(element)) return invisibleName("");
    if (isRedacted(element)) return invisibleName(REDACTED);
    const clickable = isClickable(element);
    const explicit = explicitName(element, drawn);
    if (explicit && (clickable || !["generic", "paragraph"].includes(roleOf(element))))
      return explicit;
    if (!clickable) {
      const isContainer = rawText(element, MAX_NAME_TEXT).length > MAX_NAME_TEXT;
      return { text: isContainer ? "" : shortText(element, drawn), shown: MAX_VISIBLE_NAME };
    }
    const labels2 = labelsOf(element);
    return fromElements(labels2, element, drawn) ?? attributeName(inputButtonName(element)) ?? (acceptsText(element) || matches(element, FROM_VALUE) ? null : fromElements([element], element, drawn)) ?? attributeName(attributeOf(element, "title")) ?? invisibleName(placeholderOf(element));
  }
  function visibleLabels(element, labels2 = labelsOf(element)) {
    const texts = labels2.filter((label) => isVisible(label)).map((label) => contentOf(label, element, isVisibleNode, false));
    if (element instanceof HTMLInputElement) texts.push(cleanPageText(inputButtonName(element)));
    else if (!acceptsText(element) && !matches(element, "select, [role=listbox]")) {
      if (!isRootOrBody(element) && isClickable(element)) texts.push(shortVisibleText(element));
    }
    return texts.filter(Boolean);
  }
  function placeholderOf(element) {
    return cleanPageText(
      attributeOf(element, "placeholder") ?? attributeOf(element, "aria-placeholder") ?? attributeOf(element, "data-placeholder")
    ).slice(0, MAX_NAME_TEXT);
  }
  var shortVisibleText = cachedPerNode(
    (element) => collapseWhitespace(visibleText(element, MAX_NAME_TEXT))
  );
  function shortText(element, drawn) {
    return drawn ? collapseWhitespace(drawnText(element, MAX_NAME_TEXT)) : shortVisibleText(element);
  }
  function explicitName(element, drawn = false) {
    return fromElements(idReferences(element, "aria-labelledby"), element, drawn) ?? attributeName(attributeOf(element, "aria-label")) ?? (matches(element, "img, area") ? attributeName(attributeOf(element, "alt")) : null);
  }
  function inputButtonName(element) {
    if (!isInput(element, "button", "submit", "reset", "image")) return null;
    const { type: type2 } = element;
    const explicit = attributeOf(element, type2 === "image" ? "alt" : "value");
    return explicit ?? DEFAULT_BUTTON_NAMES.get(type2) ?? null;
  }
  function fromElements(sources, named, drawn) {
    const text = collapseWhitespace(
      sources.map((source) => sourceText(source, named, drawn)).join(" ")
    );
    if (!text) return null;
    if (text.length <= MAX_INVISIBLE_NAME) return invisibleName(text);
    const readable = (source) => isValueHolder(source) ? "" : shortText(source, drawn);
    const seen = collapseWhitespace(sources.map(readable).join(" "));
    return seen ? { text: seen.slice(0, MAX_NAME_TEXT), shown: MAX_VISIBLE_NAME } : invisibleName(text);
  }
  function sourceText(source, named, drawn) {
    if (isRedacted(source)) return REDACTED;
    const label = cleanPageText(attributeOf(source, "aria-label"));
    if (label || isValueHolder(source) || matches(source, NON_TEXT_ELEMENTS)) return label;
    if (closest(source, isSecretField)) return "";
    if (isDisplayed(source)) {
      const meant = (node) => isVisibleNode(node) || isForScreenReaders(node, source);
      return contentOf(source, named, meant, drawn) || contentOf(source, named, isDisplayedNode, drawn);
    }
    const text = contentOf(source, named, () => true, drawn);
    return text.length <= MAX_UNRENDERED_LABEL ? text : "";
  }
  function contentOf(top2, named, counts, drawn) {
    let text = "";
    let nodesLeft = 2e3;
    const alternatives = [];
    const gap = (space) => {
      if (space !== SOFT_SPACE || !text.endsWith(space)) text += space;
    };
    const visit = (parent) => {
      if (getComputedStyle(parent).getPropertyValue("-webkit-text-security") !== "none") return;
      const generates = drawn && mayGenerateText(parent, tagOf(parent));
      if (generates) text += generatedWords(parent, "::before");
      for (const child of flatChildren(parent)) {
        if (text.length > MAX_NAME_TEXT || nodesLeft-- < 0) return;
        if (child instanceof Element) visitElement(child);
        else if (child instanceof Text && (child.data.trim() === "" || counts(child))) {
          const isIcon = drawn && isIconText(child.data, renderStateOf(parent).cachedStyle);
          text += isIcon || isDrawnCode(child) ? " " : stripMarks(child.data).replace(/\s+/g, " ");
        }
      }
      if (generates) text += generatedWords(parent, "::after");
    };
    const visitElement = (element) => {
      if (element === named || matches(element, NON_TEXT_ELEMENTS) || isValueHolder(element)) return;
      if (element instanceof HTMLBRElement) text += " ";
      if (!counts(element)) return;
      if (isRedacted(element)) text += REDACTED;
      else if (attributeOf(element, "aria-hidden") !== "true") {
        const explicit = textAlternativeOf(element);
        const [before, after] = explicit ? [" ", " "] : gapsAround(getComputedStyle(element));
        gap(before);
        if (explicit) alternatives.push({ start: text.length, end: (text += explicit).length });
        else visit(element);
        gap(after);
      }
    };
    visit(top2);
    for (const { start: start2, end } of drawn ? alternatives.reverse() : []) {
      const rest = text.slice(0, start2) + text.slice(end);
      if (` ${matchKey(rest)} `.includes(` ${matchKey(text.slice(start2, end))} `)) text = rest;
    }
    return collapseWhitespace(text).slice(0, MAX_NAME_TEXT);
  }
  function generatedWords(element, pseudo) {
    const host = renderStateOf(element);
    const generated = host.hidden ? null : generatedText(host, pseudo);
    if (!generated || typeof generated === "string" || generated.state.cachedStyle.masked) return "";
    if (!/[\p{L}\p{N}]/u.test(generated.text)) return "";
    const { before, after } = placeOf(generated.state, host, pseudo);
    return (before === 0 /* None */ ? "" : " ") + generated.text + (after === 0 /* None */ ? "" : " ");
  }
  function gapsAround(style) {
    if (style.display !== "inline") return style.display === "contents" ? ["", ""] : [" ", " "];
    const gap = (margin, padding) => parseFloat(margin) + parseFloat(padding) >= MIN_WORD_GAP ? SOFT_SPACE : "";
    return [
      gap(style.marginInlineStart, style.paddingInlineStart),
      gap(style.marginInlineEnd, style.paddingInlineEnd)
    ];
  }
  function textAlternativeOf(element) {
    const title = element instanceof SVGElement ? element.querySelector(":scope > title") : null;
    const explicit = attributeOf(element, "aria-label") ?? attributeOf(element, "alt");
    return cleanPageText(explicit ?? (title && !isRedacted(title) ? title.textContent : null));
  }
  function isVisibleNode(node) {
    return node instanceof Element ? isDisplayed(node) : visibleText(node, 1) !== "";
  }
  function isDisplayedNode(node) {
    return !(node instanceof Element) || isDisplayed(node);
  }
  function isForScreenReaders(node, top2) {
    if (node instanceof Element) return false;
    const follows = (at) => {
      if (!["absolute", "fixed"].includes(getComputedStyle(at).position)) return false;
      const { width, height, right } = boxOf(at);
      return width <= 2 && height <= 2 || right + scrollX <= 0;
    };
    const holder = closest(flatParent(node), (at) => at === top2 || follows(at));
    return holder !== null && follows(holder);
  }
  function isValueHolder(element) {
    return matches(element, "input, select") || acceptsText(element) || isSecretField(element);
  }
  function isDisplayed(element) {
    if (isCssVisible(element)) return true;
    const style = getComputedStyle(element);
    return style.display === "contents" && style.visibility === "visible";
  }
  function attributeName(value) {
    const text = cleanPageText(value);
    return text ? invisibleName(text) : null;
  }
  function invisibleName(text) {
    return { text: text.slice(0, MAX_NAME_TEXT), shown: MAX_INVISIBLE_NAME };
  }

  // extension/page/elements/drawn-controls.ts
  var SPECK = 4;
  var MAX_FIELD_HEIGHT = 160;
  var MAX_LEVELS3 = 4;
  function drawingAround(input) {
    if (!isCssVisible(input)) return null;
    for (const at of [...inclusiveAncestors(input)].slice(1, MAX_LEVELS3 + 1)) {
      const { width, height } = boxOf(at);
      if (width <= SPECK && height <= SPECK) continue;
      if (isRootOrBody(at) || height > MAX_FIELD_HEIGHT || !isVisible(at)) return null;
      if (pictureBox(renderStateOf(at))) return at;
    }
    return null;
  }
  function canvasDrawing(element) {
    const canvas3 = canvasAround(element);
    const isOff = (at) => {
      const { display, visibility } = getComputedStyle(at);
      return display === "none" || visibility !== "visible";
    };
    if (!canvas3 || matches(element, "input, select, textarea, [contenteditable]")) return null;
    return closest(element, (at) => at === canvas3 || isOff(at)) === canvas3 ? canvas3 : null;
  }
  function replacementOf(select2) {
    if (!(select2 instanceof HTMLSelectElement) || isVisible(select2)) return null;
    const next = select2.nextElementSibling;
    const around = [...inclusiveAncestors(flatParent(select2))].slice(0, 2);
    const after = next ? [next, ...queryAll(next, "[role]")] : [];
    return [...around, ...after].find(
      (at) => !(at instanceof HTMLSelectElement) && acceptsChoice(at) && isVisible(at)
    ) ?? null;
  }
  function replacedSelect(combobox) {
    const before = [...inclusiveAncestors(combobox)].slice(0, MAX_LEVELS3).map((at) => Reflect.get(Element.prototype, "previousElementSibling", at));
    const select2 = [...queryAll(combobox, "select"), ...before].find(
      (each) => each && replacementOf(each) === combobox
    );
    return select2 instanceof HTMLSelectElement ? select2 : null;
  }

  // extension/page/elements/segments.ts
  var MAX_SEGMENTS = 7;
  function segmentsOf(group) {
    if (!matches(group, "[role=group]")) return null;
    const all2 = [...queryAll(group, "[role=spinbutton]")];
    if (all2.length < 2 || all2.length > MAX_SEGMENTS) return null;
    const maxima = all2.map((segment) => Number(attributeOf(segment, "aria-valuemax")));
    const parts = /* @__PURE__ */ new Map();
    for (const [index, segment] of all2.entries()) {
      const max = maxima[index] ?? 0;
      const isTimeNext = maxima[index + 1] === 59;
      let part;
      if (max === 59) part = parts.has("minute") ? "second" : "minute";
      else if (isTimeNext) part = "hour";
      else if (max > 999) part = "year";
      else if (max >= 28 && max <= 31) part = "day";
      else if (max === 12 && /^\D*$|^\d/.test(segment.textContent) && !parts.has("minute"))
        part = "month";
      else part = "period";
      if (parts.has(part)) return null;
      parts.set(part, segment);
    }
    return parts.has("year") || parts.has("minute") ? parts : null;
  }

  // extension/page/elements/retarget.ts
  var MAX_WRAPPER_SIZE = 200;
  function visibleElementFor(element) {
    if (isRedacted(element)) return null;
    const drawing = editorDrawing(element);
    if (drawing) return drawing;
    if (isRootOrBody(element) || isVisible(element)) return element;
    const proxy = visualProxyOf(element);
    return proxy && isVisible(proxy) && !isRedacted(proxy) ? proxy : null;
  }
  function controlFor(element, intent) {
    if (intent.type === "type" && segmentsOf(element)) return element;
    const control = controlAround(element);
    if (control && visibleElementFor(control)) {
      return needsField(intent) && !suitsIntent(control, intent) ? wrappedControl(control, intent) ?? control : control;
    }
    return wrappedControl(element, intent) ?? element;
  }
  function controlAround(element) {
    const owner = closest(
      element,
      (at) => handlesClicksOn(at, element) || labeledControl(at) !== null
    );
    return owner && (labeledControl(owner) ?? owner);
  }
  function suitsIntent(element, intent) {
    switch (intent.type) {
      case "type":
        return acceptsText(element) || isStepper(element) || segmentsOf(element) !== null;
      case "key":
        return acceptsText(element);
      case "select":
        return acceptsChoice(element);
      case "check":
        return checkedState(element) !== null;
      case "click":
        return isControl(element) && !acceptsText(element);
      case "drag":
      case "point":
        return isControl(element);
    }
  }
  function needsField(intent) {
    return intent.type === "type" || intent.type === "select" || intent.type === "check";
  }
  function handlesClicksOn(ancestor, element) {
    return isControl(ancestor) && (ancestor === element || !matches(ancestor, "[role=listbox]"));
  }
  function labeledControl(element) {
    const control = element instanceof HTMLLabelElement ? element.control : null;
    return control && (replacementOf(control) ?? control);
  }
  function wrappedControl(wrapper, intent) {
    if (intent.type === "point" || isRootOrBody(wrapper)) return null;
    const input = intent.type === "type" || intent.type === "key" ? editorInputIn(wrapper) : null;
    if (input && visibleElementFor(input)) return input;
    const found = [];
    let size = 0;
    for (const inner of descendants(wrapper, isIrrelevant)) {
      if (++size > MAX_WRAPPER_SIZE) return null;
      if (!(needsField(intent) ? suitsIntent(inner, intent) : isControl(inner))) continue;
      if (visibleElementFor(inner)) found.push(inner);
      if (found.length > 1) return null;
    }
    const [only] = found;
    if (!only || needsField(intent)) return only ?? null;
    return !hasClickHandlerHint(wrapper) && compactKey(shortVisibleText(only)) === compactKey(shortVisibleText(wrapper)) ? only : null;
  }
  function isIrrelevant(element) {
    const parent = flatParent(element);
    if (isRedacted(element) || parent && (acceptsText(parent) || matches(parent, "select")))
      return true;
    return !(element instanceof HTMLInputElement) && getComputedStyle(element).display === "none";
  }
  function visualProxyOf(element) {
    if (element instanceof HTMLAreaElement) return imageOf(element);
    if (matches(element, "canvas *")) return canvasDrawing(element);
    if (matches(element, "input:is([type=range i], [role=combobox]):not([aria-hidden=true])")) {
      return drawingAround(element);
    }
    const restyled = isInput(element, "checkbox", "radio", "file", "submit") || matches(element, "select, button");
    if (!restyled || attributeOf(element, "aria-hidden") === "true") return null;
    const label = labelsOf(element).find((each) => isVisible(each));
    if (label && !acceptsChoice(element)) return label;
    const parent = flatParent(element);
    if (!parent || !isCssVisible(element) || matches(element, "button, [type=submit i]")) return null;
    const [own, around] = [boxOf(element), boxOf(parent)];
    const overlaps2 = own.right > around.left && own.left < around.right && own.bottom > around.top && own.top < around.bottom;
    return overlaps2 && own.height >= 8 && around.height <= own.height * 4 ? parent : null;
  }
  function imageOf(area) {
    const map = area.closest("map");
    const images = [...rootOf(area).querySelectorAll("img")];
    return images.find((image) => map && image.useMap === `#${map.name || map.id}`) ?? null;
  }

  // extension/page/elements/choices.ts
  var MAX_LEVELS4 = 4;
  var MAX_ELEMENTS2 = 500;
  var REMOVE_SIGN = /^[×✕✖]\s*|\s*[×✕✖]$/g;
  function labelApartFromValue(element) {
    if (!acceptsChoice(element) || matches(element, "input, select")) return "";
    const labels2 = [
      ...idReferences(element, "aria-labelledby"),
      ...labelsOf(replacedSelect(element) ?? element)
    ];
    const texts = [...new Set(labels2)].filter((label) => !isWithin(label, element) && !isWithin(element, label) && !isRedacted(label)).map((label) => shortVisibleText(label));
    return texts.join(" ").trim() || cleanPageText(attributeOf(element, "aria-label"));
  }
  function shownChoices(combobox) {
    if (!isTextField(combobox)) {
      return roleOf(combobox) === "listbox" ? [] : textBlocksIn(combobox, combobox);
    }
    let inner = combobox;
    for (const box of [...inclusiveAncestors(combobox)].slice(1, MAX_LEVELS4 + 1)) {
      if (hasFrame(inner) || !holdsOnly(box, combobox)) break;
      const blocks = textBlocksIn(box, combobox);
      if (blocks.length > 0) return blocks;
      inner = box;
    }
    return [];
  }
  function textBlocksIn(box, combobox) {
    const hints = ["aria-describedby", "aria-controls"].flatMap(
      (name) => idReferences(combobox, name)
    );
    const isApart = (at) => hints.includes(at) && roleOf(at) !== "textbox" || matches(at, "label, select, [role=menu]") || isOpenList(at, combobox) || getComputedStyle(at).display === "none";
    const blocks = /* @__PURE__ */ new Set();
    let left = MAX_ELEMENTS2;
    for (const element of [box, ...descendants(box, (at) => left-- <= 0 || isApart(at))]) {
      if (![...flatChildren(element)].some((node) => isText(node) && /\S/.test(node.data))) continue;
      const block = [...inclusiveAncestors(element)].find(
        (at) => at === box || getComputedStyle(at).display !== "inline"
      );
      if (block) blocks.add(block);
    }
    return [...blocks].filter((block) => isVisible(block)).map((block) => isRedacted(block) ? REDACTED : shortVisibleText(block)).map((text) => text.replace(REMOVE_SIGN, "")).filter(Boolean);
  }
  function isOpenList(element, combobox) {
    const list = "[role=listbox], [role=option]";
    if (!matches(element, `${list}, :has(${list})`)) return false;
    if (/^(?:absolute|fixed)$/.test(getComputedStyle(element).position)) return true;
    return matches(element, list) && !combobox.contains(element);
  }
  function hasFrame(element) {
    return parseFloat(getComputedStyle(element).borderBottomWidth) > 0;
  }
  function holdsOnly(box, input) {
    if (isRootOrBody(box) || matches(box, "form, label")) return false;
    return ![...queryAll(box, "input, textarea, label")].some(
      (other) => other !== input && (acceptsText(other) || matches(other, "label")) && isVisible(other)
    );
  }

  // extension/page/elements/shown-name.ts
  var FIELD = "input, select, textarea, [role=textbox], [role=combobox], [role=checkbox], [role=switch], [role=radio], [role=spinbutton]";
  var CELL3 = "td, th, [role=cell], [role=gridcell], [role=rowheader], [role=columnheader]";
  var MAX_PARTS2 = 20;
  var shownName = cachedPerNode((element) => {
    const drawn = drawnName(element);
    if (drawn.text !== "") return drawn;
    const title = isClickable(element) ? iconTitle(element) || labelApartFromValue(element) : "";
    if (title !== "") return invisibleName(title);
    const name = fullName(element);
    return name.text === "" ? invisibleName(columnHeading(element)) : name;
  });
  function nameOf(element) {
    const { text, shown: shown2 } = shownName(element);
    if (text.length <= shown2) return text;
    return `${text.slice(0, shown2 + 1).replace(/[\d\s-]*\S*$/, "")}\u2026`;
  }
  var columnHeading = cachedPerNode((field) => {
    const cell = matches(field, FIELD) ? closest(field, (at) => matches(at, CELL3)) : null;
    const table = cell && closest(cell, (at) => matches(at, TABLE2));
    if (!cell || !table) return "";
    const { left, right } = renderStateOf(cell).box;
    const middle = (left + right) / 2;
    const heading = headingsOf2(table).findLast((one) => {
      const { box } = renderStateOf(one);
      return one !== cell && box.left <= middle && middle < box.right;
    });
    return heading ? headingText2(heading) : "";
  });
  var TABLE2 = "table, [role=table], [role=grid], [role=treegrid]";
  var HEADING = ":scope > thead > tr > *, :scope > :not(tfoot) > tr:first-child:not(:has(> td:not(:empty))) > th, th[scope=col], [role=columnheader]";
  var headingsOf2 = cachedPerNode(
    (table) => [...queryAll(table, HEADING)].slice(0, 200).filter((heading) => closest(heading, (at) => matches(at, TABLE2)) === table).filter((heading) => !isRedacted(heading) && headingText2(heading) !== "")
  );
  var headingText2 = cachedPerNode(
    (heading) => collapseWhitespace(drawnText(heading, MAX_NAME_TEXT))
  );
  function iconTitle(element) {
    const icon = [...queryAll(element, "[title]")].slice(0, MAX_PARTS2).find((part) => !isRedacted(part) && pictureBox(renderStateOf(part)));
    return icon && !matches(element, `${FIELD}, [contenteditable]`) ? cleanPageText(attributeOf(icon, "title")) : "";
  }

  // extension/page/elements/options.ts
  var MAX_POPUP_DEPTH = 8;
  function offeredOptions(select2) {
    const listed = (at) => !at || at === select2 || getComputedStyle(at).display !== "none" && listed(at.parentElement);
    return [...select2.options].filter((option) => !isRedacted(option) && listed(option));
  }
  function matchingOptions(select2, value) {
    const options = offeredOptions(select2);
    const labelled = options.filter((option) => isExactLabel(option.label, value));
    const matching = labelled.length > 0 ? labelled : options.filter((option) => option.value === value);
    const values = new Set(matching.map((option) => option.value));
    return values.size === 1 ? matching.slice(0, 1) : matching;
  }
  function isExactLabel(label, value) {
    const plain = (text) => collapseWhitespace(text.replace(new RegExp("\\p{Default_Ignorable_Code_Point}", "gu"), ""));
    return spellingsOf(label).some((spelling) => plain(spelling) === plain(value));
  }
  function listsOf(combobox) {
    const lists = ["aria-controls", "aria-owns"].flatMap((name) => idReferences(combobox, name));
    return roleOf(combobox) === "listbox" ? [...lists, combobox] : lists;
  }
  function popupAround(part, combobox) {
    const apart = [...inclusiveAncestors(part)].filter((at) => !isWithin(combobox, at));
    const floats3 = (at) => /^(?:absolute|fixed)$/.test(getComputedStyle(at).position) && roleOf(at) !== "option";
    return apart.slice(0, MAX_POPUP_DEPTH).find(floats3) ?? part;
  }
  function ariaOptionsOf(combobox, others) {
    const lists = listsOf(combobox);
    if (lists.length === 0) return visibleAriaOptions().filter((option) => !others.has(option));
    const rowsThat = (shows) => [
      ...new Set(lists.flatMap((list) => rowsOf(list, combobox, shows)))
    ];
    const visible = rowsThat((element) => visibleElementFor(element) !== null);
    const mayBeStalled = document.hidden && attributeOf(combobox, "aria-expanded") === "true";
    return visible.length === 0 && mayBeStalled ? rowsThat(isLaidOut) : visible;
  }
  function rowsOf(list, combobox, shows) {
    const within = (box, isRow3) => [...descendants(box)].filter((at) => isRow3(at) && shows(at));
    const options = within(list, (at) => roleOf(at) === "option");
    if (options.length > 0) return options;
    return within(
      shows(list) ? list : popupAround(list, combobox),
      (at) => matches(at, "[role^=menuitem], [role=treeitem]") || !isControl(at) && hasClickHandlerHint(at)
    );
  }
  function isLaidOut(element) {
    return isCssVisible(element) && scrollMetric(element, "clientWidth") > 1 && !isRedacted(element);
  }
  function visibleAriaOptions() {
    return allRoots().flatMap((root) => [...root.querySelectorAll("[role=option]")]).filter((option) => visibleElementFor(option));
  }
  function hasLabel(option, value) {
    return textsOf(option).some((text) => isExactLabel(text, value));
  }
  function labelFor(list, value) {
    if (list instanceof HTMLSelectElement && matchingOptions(list, value).length > 0) return value;
    const labels2 = optionLabels(list).flatMap(spellingsOf);
    if (labels2.some((label) => isExactLabel(label, value))) return value;
    const key = matchKey(value);
    const [only, ...others] = new Set(labels2.filter((label) => matchKey(label) === key));
    return only !== void 0 && others.length === 0 ? only : value;
  }
  function optionLabels(list) {
    if (list instanceof HTMLSelectElement) return offeredOptions(list).map(({ label }) => label);
    const isOpen = roleOf(list) === "listbox" || attributeOf(list, "aria-expanded") === "true";
    const options = isOpen ? ariaOptionsOf(list, /* @__PURE__ */ new Set()) : [];
    return options.flatMap(textsOf);
  }
  function textsOf(option) {
    return [fullName(option).text, shortVisibleText(option), shownName(option).text];
  }

  // extension/page/elements/script-address.ts
  var SCHEME = "javascript:";
  var EMPTY_SCRIPT = /^(?:void\(?(?:0|null|false|''|"")?\)?|undefined|null|(?:return)?false|0|\{\}|\/\/)?$/;
  function isScriptAddress(url) {
    return url.startsWith(SCHEME);
  }
  function scriptIn(url) {
    if (url === null || !isScriptAddress(url)) return null;
    return EMPTY_SCRIPT.test(url.slice(SCHEME.length).replace(/[\s;]|%20/g, "")) ? null : url;
  }

  // extension/page/dom/command.ts
  function beginCommand(hide) {
    refreshDomCaches();
    setSelectorRules(hide);
    rememberPasswordFields();
  }
  function refreshDomCaches() {
    clearDomCaches();
    fastForwardAnimations(document);
  }

  // extension/page/elements/time-text.ts
  function parseTimeText(text) {
    const plain = withAsciiDigits(text);
    const parts = [];
    const values = [];
    let end = 0;
    for (const match of /\d/.test(plain) ? plain.matchAll(TIME_VALUE) : []) {
      const value = valueOfMatch(match.groups ?? {});
      parts.push(plain.slice(end, match.index), value.kind);
      values.push(value);
      end = match.index + match[0].length;
    }
    return { template: JSON.stringify([...parts, plain.slice(end)]), values };
  }
  function maskDeclaredTimer(text) {
    const plain = withAsciiDigits(text);
    if (CURRENCY.test(plain) || plain.match(NUMBERS_WITH_UNITS)?.length !== 1) return text;
    return plain.replace(NUMBERS_WITH_UNITS, "#");
  }
  function unit(spaced, unspaced) {
    return String.raw`(?:(?:${spaced})(?![\p{L}\p{M}])|${unspaced})`;
  }
  var ENDING = String.raw`[\p{L}\p{M}]{0,4}`;
  var SECONDS = unit(
    `s|se[ckg]s?|(?:de )?se[ckg][ou]+n[dnt]${ENDING}|sn|saniye${ENDING}|mp|m\xE1sodperc${ENDING}|detik|gi\xE2y|\u0441|\u0441\u0435\u043A|\u0441\u0435\u043A\u0443\u043D\u0434${ENDING}|\u03B4\u03B5\u03C5\u03C4${ENDING}|\u03B4\u03B5\u03C5\u03C4\u03B5\u03C1\u03CC\u03BB\u03B5\u03C0\u03C4[\u03B1\u03BF]|\u062B|\u062B\u0627\u0646\u064A[\u0629\u0647]|\u062B\u0627\u0646\u06CC\u0647|\u062B\u0648\u0627\u0646${ENDING}|\u05E9\u05E0\u05D9\u05D5\u05EA|\u05E9\u05E0\u05D9\u05D9\u05D4|\u0938\u0947\u0915\u0902\u0921`,
    "\u79D2[\u949F\u9418]?|\uCD08|\u0E27\u0E34\u0E19\u0E32\u0E17\u0E35"
  );
  var MINUTES = unit(
    `m|mins?|minuu?t${ENDING}|dk|dakika|perc|menit|ph\xFAt|\u043C\u0438\u043D|\u043C\u0438\u043D\u0443\u0442${ENDING}|\u0445\u0432|\u0445\u0432\u0438\u043B\u0438\u043D${ENDING}|\u03BB\u03B5\u03C0\u03C4[\u03AC\u03CC]|\u062F\u0642\u064A\u0642\u0629|\u062F\u0642\u0627\u0626\u0642|\u062F\u0642\u06CC\u0642\u0647|\u05D3\u05E7\u05D5\u05EA|\u05D3\u05E7\u05D4|\u092E\u093F\u0928\u091F`,
    "\u5206[\u949F\u9418]?|\uBD84|\u0E19\u0E32\u0E17\u0E35"
  );
  var HOURS = unit(
    `h|hrs?|hours?|std|stunden?|heures?|horas?|or[ae]|uur|saat|jam|gi\u1EDD|\u0447|\u0447\u0430\u0441${ENDING}`,
    "\u5C0F[\u65F6\u6642]|\u6642\u9593|\uC2DC\uAC04|\u0E0A\u0E31\u0E48\u0E27\u0E42\u0E21\u0E07"
  );
  var DAYS = unit("d|days?|tagen?|tag|jours?|d\xEDas?", "\u5929|\uC77C");
  var JOINER = String.raw`[\s.,:]*(?:\p{L}{1,3}\s+)?`;
  var DURATION = String.raw`(?:(?<hours>\d{1,3})\s?${HOURS}${JOINER})?` + String.raw`(?:(?<minutes>\d{1,3})\s?${MINUTES}${JOINER})?` + String.raw`(?<seconds>\d{1,5}(?:[.,]\d{1,3})?)\s?${SECONDS}`;
  var CLOCK_PART = String.raw`\s?[:：]\s?\d\d?`;
  var NOT_TIME_OF_DAY = String.raw`(?!\s?(?:[ap]\.?m|uhr|h)\b)`;
  var CLOCK = String.raw`(?<clock>\d{1,3}${CLOCK_PART}(?:${CLOCK_PART}|${NOT_TIME_OF_DAY})(?:\.\d{1,3})?)(?!\d)`;
  var COUNT = String.raw`[(（\[]\s?(?<count>\d{1,3})\s?[)）\]](?!\s?\p{Sc})`;
  var NOT_IN_AMOUNT = String.raw`(?<!\p{Sc}\s?)`;
  var NOT_IN_NUMBER = String.raw`(?<!\d[:.,]?)`;
  var TIME_VALUE = new RegExp(
    String.raw`(?=[\d(（\[])${NOT_IN_AMOUNT}(?:${NOT_IN_NUMBER}(?:${CLOCK}|${DURATION})|${COUNT})`,
    "giu"
  );
  var NUMBER_WITH_UNIT = String.raw`\d+(?:\s?(?:${SECONDS}|${MINUTES}|${HOURS}|${DAYS}|%))?`;
  var NUMBERS_WITH_UNITS = new RegExp(
    String.raw`${NUMBER_WITH_UNIT}(?:[\s.,:：]+${NUMBER_WITH_UNIT}|(?<!\d)${NUMBER_WITH_UNIT})*`,
    "giu"
  );
  var CURRENCY = new RegExp("\\p{Sc}|\\b(?!MIN|SEC|HRS|DAY)[A-Z]{3}\\b", "u");
  function valueOfMatch(groups) {
    const { count, clock, hours = "0", minutes = "0", seconds = "0" } = groups;
    if (count !== void 0) return { kind: "count", seconds: Number(count) };
    const parts = clock?.split(/[:：]/) ?? [hours, minutes, seconds.replace(",", ".")];
    return { kind: "time", seconds: parts.reduce((sum, part) => sum * 60 + Number(part), 0) };
  }
  var ZEROS = [1632, 1776, 2406, 2534, 3664, 65296];
  function withAsciiDigits(text) {
    return text.replace(/[^\P{Nd}\d]/gu, (digit) => {
      const code = digit.charCodeAt(0);
      const zero = ZEROS.find((first) => code >= first && code < first + 10);
      return zero === void 0 ? digit : String(code - zero);
    });
  }

  // extension/page/elements/timer-tracker.ts
  var MAX_PAUSE_S = 4;
  var MAX_LEAD_S = 1.5;
  var CONFIRMING_TICKS = 3;
  var MIN_TICK_INTERVAL_S = 0.6;
  var TimerTracker = class {
    #stable = "";
    #template = null;
    #values = [];
    /**
     * The text as it was when it last changed in any way other than by a timer's tick. So the result
     * stays the same for as long as only timers run, and for a text without timers it is the text.
     */
    stableText(text, now2) {
      this.sample(text, now2);
      if (!this.#values.every((value) => value.isUnchangedOrTimer(now2))) this.#rebase(text);
      for (const value of this.#values) value.restartIfIdle(now2);
      return this.#stable;
    }
    /** Records the current text. Call it at least once a second while `needsSamples` is true. */
    sample(text, now2) {
      const { template, values } = parseTimeText(text);
      let changed2 = template !== this.#template;
      const previous = changed2 ? [] : this.#values;
      this.#template = template;
      this.#values = values.map((value, index) => {
        const tracked = previous[index];
        if (tracked?.advanceTo(value.seconds, now2)) return tracked;
        changed2 = true;
        return new TrackedValue(value, now2);
      });
      if (changed2 || values.length === 0) this.#rebase(text);
    }
    /** Whether some value may yet turn out to be a timer. */
    needsSamples(now2) {
      return this.#values.some((value) => value.isUndecided(now2));
    }
    #rebase(text) {
      this.#stable = text;
      for (const value of this.#values) value.differsFromStable = false;
    }
  };
  var TrackedValue = class {
    differsFromStable = false;
    #kind;
    #seconds;
    #changedAt;
    #direction = 0;
    #ticks = 0;
    /** The value and time of the first tick. */
    #first = { seconds: 0, at: 0 };
    constructor({ kind, seconds }, now2) {
      this.#kind = kind;
      this.#seconds = seconds;
      this.#changedAt = now2;
    }
    /** False if a timer would not have moved to this value. */
    advanceTo(seconds, now2) {
      if (seconds === this.#seconds) return true;
      if (!this.#isTick(seconds, now2)) return false;
      if (this.#ticks++ === 0) this.#first = { seconds, at: now2 };
      this.#direction = Math.sign(seconds - this.#seconds);
      this.#seconds = seconds;
      this.#changedAt = now2;
      this.differsFromStable = true;
      return true;
    }
    isUnchangedOrTimer(now2) {
      if (!this.differsFromStable || this.#isConfirmed()) return true;
      const isCountdown = this.#kind === "time" && this.#direction < 0;
      return this.#hasTicked(isCountdown ? 1 : 2) && (this.#seconds === 0 || !this.#isIdle(now2));
    }
    isUndecided(now2) {
      return !this.#isConfirmed() && !this.#isIdle(now2);
    }
    /** A value that has stood still may start to run later, so each use of the text tests it anew. */
    restartIfIdle(now2) {
      if (this.differsFromStable || this.#isConfirmed()) return;
      if (this.#ticks > 0 && !this.#isIdle(now2)) return;
      this.#ticks = this.#direction = 0;
      this.#changedAt = now2;
    }
    #isTick(seconds, now2) {
      const step = seconds - this.#seconds;
      if (step * this.#direction < 0 || this.#kind === "count" && step > 0) return false;
      const lead = Math.abs(seconds - this.#first.seconds) - (now2 - this.#first.at);
      if (this.#ticks > 0 && lead > MAX_PAUSE_S) return false;
      if (this.#isConfirmed()) return true;
      const longest = Math.min(now2 - this.#changedAt + MAX_LEAD_S, MAX_PAUSE_S);
      return !this.#isIdle(now2) && Math.abs(step) <= longest;
    }
    #hasTicked(ticks) {
      const duration = this.#changedAt - this.#first.at;
      return this.#ticks >= ticks && duration >= (ticks - 1) * MIN_TICK_INTERVAL_S;
    }
    #isConfirmed() {
      return this.#hasTicked(CONFIRMING_TICKS);
    }
    #isIdle(now2) {
      return now2 - this.#changedAt > MAX_PAUSE_S;
    }
  };

  // extension/page/elements/stable-text.ts
  var DECLARED_TIMER = "[role=timer], [role=progressbar], progress";
  var SAMPLE_MS = 250;
  var MAX_SAMPLED = 200;
  var sampled = /* @__PURE__ */ new Map();
  var sampler = null;
  function ignoringTimers(read2) {
    const trackers = /* @__PURE__ */ new WeakMap();
    return cachedPerNode((element) => {
      const text = read2(element);
      if (!new RegExp("\\p{Nd}", "u").test(text)) return text;
      const tracker = trackers.get(element) ?? new TimerTracker();
      trackers.set(element, tracker);
      const stable = tracker.stableText(text, now());
      if (tracker.needsSamples(now())) startSampling(tracker, () => read2(element));
      return stable;
    });
  }
  function maskIfTimer(element, text) {
    return matches(element, DECLARED_TIMER) ? maskDeclaredTimer(text) : text;
  }
  function maskTimersInName(element, name) {
    if (!new RegExp("\\p{Nd}", "u").test(name)) return name;
    return [...queryAll(element, DECLARED_TIMER)].slice(0, 4).reduce((masked, timer) => {
      const text = shortVisibleText(timer);
      const literal = text.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");
      const parts = masked.split(new RegExp(`(?<!\\d[.,]?)${literal}(?![.,]?\\d)`));
      return text && parts.length === 2 ? parts.join(maskDeclaredTimer(text)) : masked;
    }, name);
  }
  function startSampling(tracker, read2) {
    sampled.delete(tracker);
    sampled.set(tracker, read2);
    const [oldest] = sampled.keys();
    if (oldest && sampled.size > MAX_SAMPLED) sampled.delete(oldest);
    sampler ??= setTimeout(sampleAll, SAMPLE_MS);
  }
  function sampleAll() {
    sampler = null;
    refreshDomCaches();
    for (const [tracker, read2] of sampled) {
      tracker.sample(read2(), now());
      if (!tracker.needsSamples(now())) sampled.delete(tracker);
    }
    if (sampled.size > 0) sampler = setTimeout(sampleAll, SAMPLE_MS);
  }
  function now() {
    return performance.now() / 1e3;
  }

  // extension/page/elements/effects.ts
  var PLAIN_CLICK = {
    type: "click",
    gesture: { double: false, right: false, ctrl: false, alt: false, shift: false, meta: false }
  };
  var XLINK = "http://www.w3.org/1999/xlink";
  function effectsOf(element, intent) {
    const on = factsOf(element);
    if (intent.type === "key") return keyEffects(element, on, intent.key);
    if (intent.type === "select" && element instanceof HTMLSelectElement) {
      const [option] = matchingOptions(element, intent.value);
      const chosen = option && {
        role: "option",
        name: option.label,
        stableName: option.label,
        secret: false,
        submits: false,
        script: false
      };
      return { on, activates: chosen ?? null, destination: null };
    }
    if (intent.type === "drag") return withoutActivation(clickEffects(element).facts);
    const opens = intent.type === "select" && acceptsChoice(element);
    if (intent.type !== "click" && intent.type !== "check" && !opens) {
      return { on, activates: null, destination: null };
    }
    if (intent.type === "click") return gestureEffects(element, intent.gesture);
    const { facts, destination: destination2 } = clickEffects(element);
    return { on: facts, activates: opens ? facts : null, destination: destination2 };
  }
  function nameWithLabels(element) {
    return joinNames([fullName(element).text, ...visibleLabels(element)]);
  }
  var stableNameOf = ignoringTimers((element) => {
    const names2 = [fullName(element).text, ...visibleLabels(element)];
    return spellingsOf(joinNames(names2.map((name) => maskTimersInName(element, name)))).join(" ");
  });
  var factsOf = cachedPerNode((element) => ({
    role: roleOf(element),
    name: spellingsOf(nameWithLabels(element)).join(" "),
    stableName: stableNameOf(element),
    secret: isSecretField(element),
    submits: false,
    script: false
  }));
  function activatedBy(element) {
    let labelsApply = true;
    for (const at of inclusiveAncestors(element)) {
      if (isLink(at) || formSubmittedBy(at) || isInput(at, "checkbox", "radio", "file")) return at;
      if (at instanceof HTMLLabelElement && labelsApply && at.control) {
        if (!isWithin(element, at.control)) return activatedBy(at.control) ?? at.control;
      }
      if (matches(at, "button, input, select, textarea, details, label")) labelsApply = false;
    }
    return null;
  }
  function keyDefault(element, key) {
    if (key.ctrl || key.alt || key.meta) return null;
    const pressable = matches(element, "button, summary") || isInput(element, "button", "submit", "reset", "image");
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
    return absolute(attributeOf(element, "href") ?? element.getAttributeNS(XLINK, "href") ?? "");
  }
  function linkDestination(link) {
    const download2 = attributeOf(link, "download") !== null;
    return destination(hrefOf(link), false, download2);
  }
  function formDestination(form, submitter) {
    const post = formSetting(form, submitter, "method")?.toLowerCase() === "post";
    return destination(formAction(form, submitter), post, false);
  }
  function formAction(form, submitter) {
    if (formSetting(form, submitter, "method")?.toLowerCase() === "dialog") return null;
    const action = formSetting(form, submitter, "action")?.trim();
    return action ? absolute(action) : document.URL;
  }
  function scriptOf(element, intent) {
    const { on, activates } = effectsOf(element, intent);
    if (!on.script && !activates?.script) return null;
    const result = intent.type === "key" ? keyActivation(element, intent.key) : null;
    if (result?.type === "submit") return scriptIn(formAction(result.form, null));
    return scriptClickedBy(result?.control ?? element);
  }
  function formSetting(form, submitter, name) {
    return (submitter && attributeOf(submitter, `form${name}`)) ?? attributeOf(form, name);
  }
  function clickEffects(element) {
    const activated = activatedBy(element);
    const form = activated && formSubmittedBy(activated);
    const whole = closest(flatParent(element), isControl(element) ? isButton : isClickable);
    const others = [activated, whole].flatMap((other) => other && other !== element ? other : []);
    const own = factsOf(element);
    const all2 = [own, ...others.map(factsOf)];
    const name = joinNames(all2.map((facts) => facts.name));
    const stableName = all2.map((facts) => facts.stableName).join(" ");
    return {
      facts: withScript(
        { ...own, name, stableName, submits: form !== null },
        scriptClickedBy(element)
      ),
      destination: form ? formDestination(form, activated) : activated && linkDestination(activated)
    };
  }
  function scriptClickedBy(element) {
    const activated = activatedBy(element);
    const form = activated && formSubmittedBy(activated);
    return scriptIn(form ? formAction(form, activated) : activated && hrefOf(activated));
  }
  function withScript(facts, script) {
    return script ? { ...facts, script: true, stableName: `${facts.stableName} ${script}` } : facts;
  }
  function gestureEffects(element, { right, alt }) {
    const { facts, destination: destination2 } = clickEffects(element);
    if (right) return withoutActivation(facts);
    const saves = alt && destination2 && !facts.submits;
    return {
      on: facts,
      activates: null,
      destination: saves ? { ...destination2, download: true } : destination2
    };
  }
  function withoutActivation(facts) {
    return { on: { ...facts, submits: false, script: false }, activates: null, destination: null };
  }
  function isButton(element) {
    return matches(element, "button, [role=button]");
  }
  function keyEffects(element, on, key) {
    const result = keyActivation(element, key);
    if (!result) return { on, activates: null, destination: null };
    if (result.type === "submit") {
      return {
        on: { ...on, submits: true },
        activates: withScript({ ...on, submits: true }, scriptIn(formAction(result.form, null))),
        destination: formDestination(result.form, null)
      };
    }
    const { facts, destination: destination2 } = clickEffects(result.control);
    return { on: { ...on, submits: facts.submits }, activates: facts, destination: destination2 };
  }
  function scriptedDefault(element, key) {
    const multiline = acceptsText(element) && !(element instanceof HTMLInputElement);
    const modified = key.ctrl || key.meta || key.alt;
    const activates = key.key === "Enter" ? !(multiline && key.shift && !modified) : key.key === " " && !acceptsText(element) && isClickable(element);
    if (!activates) return null;
    if (key.key === "Enter" && modified && acceptsText(element)) {
      const form = isTextField(element) ? element.form : element.closest("form");
      const submission = form && implicitSubmission(form);
      if (submission) return submission;
    }
    const [highlighted] = idReferences(element, "aria-activedescendant");
    return { type: "click", control: highlighted ?? element };
  }
  function implicitSubmission(form) {
    const owned = [...rootOf(form).querySelectorAll("button, input")].filter(
      (control) => control.form === form
    );
    const button = owned.find((control) => formSubmittedBy(control));
    if (button) return matches(button, ":disabled") ? null : { type: "click", control: button };
    const blocking = owned.filter((field) => isTextField(field) && !isInput(field, "range", "color"));
    return blocking.length <= 1 ? { type: "submit", form } : null;
  }
  function formSubmittedBy(element) {
    if (!(element instanceof HTMLButtonElement || element instanceof HTMLInputElement)) return null;
    return element.type === "submit" || element.type === "image" ? element.form : null;
  }
  function destination(url, post, download2) {
    return url === null || isScriptAddress(url) ? null : { url, post, download: download2 };
  }
  function absolute(url) {
    return URL.canParse(url, document.baseURI) ? new URL(url, document.baseURI).href : null;
  }
  function joinNames(names2) {
    return names2.reduce(
      (all2, name) => compactKey(all2).includes(compactKey(name)) ? all2 : `${all2} ${name}`.trim()
    );
  }

  // extension/page/act/dialogs.ts
  function mayOpenDialog(target, event) {
    if (event.type === "change" && target instanceof Element && isTextField(target)) return false;
    if (event instanceof KeyboardEvent) return event.type === "keydown" && event.key.length > 1;
    return ["click", "dblclick", "contextmenu", "change", "drop"].includes(event.type);
  }
  function callingPage(call) {
    report(true);
    try {
      return call();
    } finally {
      report(false);
    }
  }
  async function awaitingPage(wait) {
    report(true);
    await wait();
    report(false);
  }
  function report(running) {
    const message = { type: HANDLER_MESSAGE, running };
    chrome.runtime.sendMessage(message).catch(() => void 0);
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
    const dispatch = () => EventTarget.prototype.dispatchEvent.call(target, event);
    return mayOpenDialog(target, event) ? callingPage(dispatch) : dispatch();
  }
  function plainKey(key) {
    return { key, ctrl: false, alt: false, shift: false, meta: false };
  }
  function fireKey(target, type2, key) {
    const [code, physical] = keyCodesOf(key.key);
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
  function firePaste(target, text) {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    return fire(target, new ClipboardEvent("paste", { ...BUBBLING, clipboardData }));
  }
  function fireCopy(target) {
    const clipboardData = new DataTransfer();
    fire(target, new ClipboardEvent("copy", { ...BUBBLING, clipboardData }));
    return clipboardData.getData("text/plain");
  }
  function fireKeystroke(target, key) {
    const proceeds = fireKey(target, "keydown", key);
    fireKey(target, "keyup", key);
    return proceeds;
  }
  function edit(command, text) {
    return document.execCommand(command, false, text);
  }
  function isCharacter(key) {
    return !/^[A-Z][A-Za-z\d]+$/.test(key);
  }
  function keyCodesOf(key) {
    if (/^F\d+$/.test(key)) return [key, 111 + Number(key.slice(1))];
    if (!isCharacter(key)) return [key, KEY_CODES.get(key) ?? 0];
    if (/^[a-z]$/i.test(key)) return [`Key${key.toUpperCase()}`, key.toUpperCase().charCodeAt(0)];
    const digit = /^\d$/.test(key) ? Number(key) : SHIFTED_DIGITS.indexOf(key);
    if (digit >= 0) return [`Digit${digit}`, 48 + digit];
    const [, code = "", keyCode = 0] = PUNCTUATION.find(([keys]) => keys.includes(key)) ?? [];
    return [code, keyCode];
  }

  // extension/page/dom/sandbox.ts
  function isSandboxed() {
    return self.origin === "null";
  }

  // extension/page/elements/editor-text.ts
  function contentsOf(editor) {
    return linesOf(editor).join("\n");
  }
  function drawsSomeLines(editor) {
    if (hasEditContext(editor) || editorDrawing(editor)) return true;
    return editor.querySelector(SPACER) !== null && getComputedStyle(editor).whiteSpace !== "normal";
  }
  var SPACER = ":scope > div:empty[style^=height]";
  function shownContents(editor, max) {
    return visibleText(editorDrawing(editor) ?? editor, max);
  }
  function contentsAroundInsertion(editor) {
    const shown2 = shownContents(editor, Infinity);
    if (drawsSomeLines(editor)) return `
${shown2}
`;
    const lines = linesOf(editor);
    return `${lines[0] === "" ? "\n" : ""}${shown2}${lines.at(-1) === "" ? "\n" : ""}`;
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
          if (node.data !== "") open = (open ?? "") + node.data.replaceAll("\uFEFF", "");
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

  // extension/page/elements/moment.ts
  var UNITS = ["second", "minute", "hour", "day", "week", "month", "year"];
  var STYLES = ["long", "short", "narrow"];
  var COUNTS = [0, 1, 2, 3, 5, 11, 21];
  var MAX_PHRASE = 40;
  var phrases;
  function momentOf(element, text) {
    const declared = attributeOf(element, "datetime");
    if (declared && !matches(element, "ins, del")) return cleanPageText(declared);
    const title = text.length <= MAX_PHRASE ? attributeOf(element, "title") : null;
    if (!title || !new RegExp("\\p{Nd}", "u").test(title)) return null;
    phrases ??= relativeTimePhrases();
    return phrases.has(withoutNumbers(text)) ? cleanPageText(title) : null;
  }
  function relativeTimePhrases() {
    const formats = ["en", ...navigator.languages].flatMap(
      (language) => STYLES.map((style) => new Intl.RelativeTimeFormat(language, { style, numeric: "auto" }))
    );
    const all2 = formats.flatMap(
      (format) => UNITS.flatMap((unit2) => COUNTS.map((count) => format.format(-count, unit2)))
    );
    return new Set(all2.map(withoutNumbers));
  }
  function withoutNumbers(text) {
    return cleanPageText(text).replace(new RegExp("\\p{Nd}+", "gu"), "0");
  }

  // extension/page/elements/row-controls.ts
  var CONTROL = "a, button, [role=button], [role=link]";
  var [START, END] = ["\uFDEE", "\uFDEF"];
  var MARKED = /\uFDEE[^\uFDEF]*\uFDEF/g;
  var states = /* @__PURE__ */ new WeakMap();
  var visited = /* @__PURE__ */ new WeakSet();
  function noteVisit(element) {
    for (const at of inclusiveAncestors(element)) visited.add(at);
  }
  function markIfControl(element, text) {
    return matches(element, CONTROL) ? START + text + END : text;
  }
  function rowIdentity(row, marked2) {
    const now2 = {
      identity: withoutMarks(marked2),
      prose: withoutMarks(marked2.replace(MARKED, " ")),
      controls: (marked2.match(MARKED) ?? []).map(withoutMarks)
    };
    if (isWithin(focusedElement(), row)) visited.add(row);
    const before = states.get(row);
    if (before?.identity === now2.identity) return before.identity;
    if (before?.prose === now2.prose && visited.has(row)) {
      if (isSubsequence(before.controls, now2.controls)) before.controls = now2.controls;
      if (isSubsequence(now2.controls, before.controls)) return before.identity;
    }
    states.set(row, now2);
    return now2.identity;
  }
  function isSubsequence(part, whole) {
    let found = 0;
    for (const each of whole) if (each === part[found]) found++;
    return found === part.length;
  }
  function withoutMarks(text) {
    return collapseWhitespace(text.replaceAll(START, "").replaceAll(END, ""));
  }

  // extension/page/elements/row.ts
  var ROW3 = "tr, li, article, [role=row], [role=listitem], [role=article], [role=treeitem]";
  var CELL4 = "td, th, [role=cell], [role=gridcell]";
  var DIALOG = "dialog, [role=dialog], [role=alertdialog]";
  var HEADING2 = "h1, h2, h3, h4, h5, h6, legend, [role=heading]";
  var FIELD2 = "input, textarea, select, [contenteditable], [role=textbox], [role=combobox]";
  var VOLATILE = `${NON_TEXT_ELEMENTS}, ${FIELD2}, ${ROW3}, output, [aria-live], [role=alert], [role=status],
  [role=checkbox], [role=radio], [role=switch], [role=listbox], [role=menu], [role=tooltip], [role=toolbar]`;
  var MAX_ANCESTORS = 10;
  var MAX_ROW_TEXT = 600;
  var MAX_SMALL_TEXT = 300;
  var rows = /* @__PURE__ */ new WeakMap();
  function rowText(element) {
    const row = rowOf(element);
    return row ? rowIdentity(row, stableRowText(row)) : "";
  }
  var stableRowText = ignoringTimers((row) => {
    const separate = (element, text) => ` ${markIfControl(element, momentOf(element, text) ?? maskIfTimer(element, text))} `;
    return collapseWhitespace(rawText(row, MAX_ROW_TEXT, VOLATILE, separate));
  });
  var contextOf = cachedPerNode((element) => {
    const row = rowOf(element);
    if (row) return row;
    let outermost = element;
    for (const ancestor of nearAncestors(element)) {
      if (isRootOrBody(ancestor) || !isSmall(ancestor)) break;
      if (stableKey(ancestor) !== stableKey(element) && hasProse(ancestor)) return ancestor;
      outermost = ancestor;
    }
    return headingBefore(outermost);
  });
  var nearbyText = cachedPerNode(
    (context) => collapseWhitespace(markedText(context, MAX_NAME_TEXT))
  );
  var isSmall = cachedPerNode(
    (element) => rawText(element, MAX_SMALL_TEXT).length <= MAX_SMALL_TEXT
  );
  var stableKey = cachedPerNode(
    (element) => compactKey(rawText(element, MAX_SMALL_TEXT * 2, VOLATILE))
  );
  var hasProse = cachedPerNode(
    (element) => compactKey(rawText(element, MAX_SMALL_TEXT, `${VOLATILE}, a, button, label`)) !== ""
  );
  function rowOf(element) {
    const known2 = rows.get(element);
    if (known2 === null || known2 && isWithin(element, known2)) return known2;
    const row = nearAncestors(element).find((ancestor) => isRow2(ancestor, element)) ?? null;
    rows.set(element, row);
    return row;
  }
  function isRow2(container, element) {
    if (isRootOrBody(container) || matches(container, CELL4)) return false;
    if (matches(container, DIALOG)) return queryAll(container, FIELD2).length === 0;
    const words2 = stableKey(container);
    if (words2 === stableKey(element)) return false;
    if (matches(container, ROW3)) return true;
    return similarSiblings(container).some(
      (similar) => stableKey(similar) !== words2 && hasSameControl(similar, element)
    );
  }
  function similarSiblings(container) {
    const siblings = [];
    for (const side of ["previousElementSibling", "nextElementSibling"]) {
      let sibling = nativeProperty(container, side);
      for (let step = 0; sibling && step < 2; step++, sibling = nativeProperty(sibling, side)) {
        if (nativeProperty(sibling, "localName") === nativeProperty(container, "localName"))
          siblings.push(sibling);
      }
    }
    return siblings;
  }
  function hasSameControl(similar, element) {
    const label = (of) => acceptsText(of) || matches(of, FIELD2) ? fullName(of).text : rawText(of, 60).trim();
    const wanted = label(element);
    const like = [...queryAll(similar, CSS.escape(tagOf(element)))].slice(0, 30);
    return like.some(
      (other) => attributeOf(other, "type") === attributeOf(element, "type") && label(other) === wanted
    );
  }
  function headingBefore(element) {
    let stepsLeft = 40;
    for (const level of inclusiveAncestors(element)) {
      let sibling = nativeProperty(level, "previousElementSibling");
      for (; sibling && stepsLeft-- > 0; sibling = nativeProperty(sibling, "previousElementSibling")) {
        if (matches(sibling, HEADING2) && isVisible(sibling) && !isRedacted(sibling)) return sibling;
      }
    }
    return null;
  }
  function nearAncestors(element) {
    const ancestors = [];
    for (let at = flatParent(element); at && ancestors.length < MAX_ANCESTORS; at = flatParent(at)) {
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
    return { instance, node, fingerprint: fingerprintOf(element) };
  }
  function elementIn(handle) {
    return handle.instance === instance ? elementOf(handle) : null;
  }
  function elementOf(handle) {
    const element = handle.instance === instance ? elements.get(handle.node)?.deref() : void 0;
    if (!element || !isInDocument(element) || isRedacted(element) || fingerprintOf(element) !== handle.fingerprint) {
      throw new PageFault({ type: "targetChanged" });
    }
    return element;
  }
  function isInDocument(element) {
    return nativeProperty(element, "isConnected") && nativeProperty(element, "ownerDocument") === document;
  }
  function fingerprintOf(element) {
    const { role, stableName } = factsOf(element);
    const name = labelApartFromValue(element) || stableName;
    const kind = role === "generic" ? "button" : role;
    return digest(JSON.stringify([instance, kind, name, hrefOf(element), rowText(element)]));
  }
  function digest(text) {
    let [low, high] = [2166136261, 2654435769];
    for (let index = 0; index < text.length; index++) {
      const unit2 = text.charCodeAt(index);
      low = Math.imul(low ^ unit2, 2246822507);
      low ^= low >>> 15;
      high = Math.imul(high ^ unit2, 3266489909) + low;
      high ^= high >>> 13;
    }
    return `${(low >>> 0).toString(36)}-${(high >>> 0).toString(36)}`;
  }

  // extension/page/elements/describe.ts
  var MAX_NEARBY = 160;
  var MAX_VALUE = 200;
  var MAX_OPTION = 100;
  var MAX_OPTIONS = 25;
  var OVERRUN = 400;
  function describe(element) {
    const name = shownName(element);
    return {
      handle: handleOf(element),
      role: roleOf(element),
      name: excerptOf(element, name.text, name.shown),
      nearby: nearbyOf(element, name.text),
      value: valueOf(element),
      href: hrefOf(element),
      options: element instanceof HTMLSelectElement ? offeredOptions(element).slice(0, MAX_OPTIONS).map((option) => excerptOf(element, cleanPageText(option.label), MAX_OPTION)) : [],
      checked: checkedState(element),
      expanded: expandedState(element),
      flags: flagsOf(element)
    };
  }
  function valueOf(element) {
    if (isSecretField(element) || isRedacted(element)) return null;
    const value = shownValue(element);
    if (value === null) return null;
    return excerptOf(
      editorDrawing(element) ?? element,
      value.slice(0, MAX_VALUE + OVERRUN),
      MAX_VALUE
    );
  }
  function touchedText(element, intent) {
    if (intent.type === "select") return excerptInPlaceOf(element, labelFor(element, intent.value));
    const edits = intent.type === "type" || intent.type === "key" && isEdit(element, intent.key);
    if (!edits || isSecretField(element)) return null;
    const inserts = intent.type === "type" && intent.mode !== "replace";
    const max = intent.type === "type" && !inserts ? MAX_VALUE + 1 : Infinity;
    const drawing = editorDrawing(element);
    let text = "";
    if (isTextField(element) && !drawing) text = element.value;
    else if (isTextField(element) || isEditor(element)) {
      text = inserts ? contentsAroundInsertion(element) : shownContents(element, max);
    }
    return text && text.length < max ? excerptOf(drawing ?? element, text, max) : null;
  }
  function isEdit(element, { key, alt }) {
    const moves = !alt && /^(?:Arrow.+|Page.+|Home|End|Tab|Escape)$/.test(key);
    return !moves && !(key === "Enter" && element instanceof HTMLInputElement);
  }
  function shownValue(element) {
    if (element instanceof HTMLSelectElement) {
      const label = (option) => isRedacted(option) ? REDACTED : cleanPageText(option.label);
      return [...element.selectedOptions].map(label).join(", ");
    }
    if (isEditor(element) || editorDrawing(element))
      return shownContents(element, MAX_VALUE + OVERRUN);
    if (isTextField(element)) {
      const chips = acceptsChoice(element) && element.value === "" ? shownChoices(element) : [];
      if (chips.length > 0) return chips.join(", ");
      return isVisible(element) || element.type === "range" ? stripMarks(element.value) : null;
    }
    if (segmentsOf(element)) return shortVisibleText(element);
    if (matches(element, "[role=slider], [role=spinbutton]")) {
      const now2 = Number.parseFloat(attributeOf(element, "aria-valuenow") ?? "");
      return Number.isFinite(now2) ? String(now2) : null;
    }
    return acceptsChoice(element) && roleOf(element) !== "listbox" ? shownChoices(element).join(", ") : null;
  }
  function nearbyOf(element, name) {
    const context = contextOf(element);
    const text = context ? compactKey(nearbyText(context)) : "";
    return context && text && text !== compactKey(name) ? excerptOfContext(context) : null;
  }
  var excerptOfContext = cachedPerNode(
    (context) => excerptOf(context, nearbyText(context), MAX_NEARBY)
  );
  function expandedState(element) {
    if (matches(element, "details > summary")) return matches(element, "[open] > summary");
    const expanded = attributeOf(element, "aria-expanded");
    return expanded === null ? null : expanded === "true";
  }
  function flagsOf(element) {
    const states2 = [
      ["disabled", isDisabled(element)],
      ["readOnly", isReadOnly(element)],
      ["required", matches(element, ":required, [aria-required=true]")],
      ["selected", matches(element, "[aria-selected=true]")],
      ["focused", hasFocus(element)],
      ["secret", isSecretField(element)],
      ["sandboxed", isSandboxed()]
    ];
    return states2.filter(([, holds2]) => holds2).map(([flag]) => flag);
  }
  function hasFocus(element) {
    if (element !== focusedElement()) return false;
    if (!isRootOrBody(element) || document.hasFocus()) return true;
    return isEditor(element) && getSelection()?.type !== "None";
  }

  // extension/page/act/invalid-form.ts
  var PROBLEMS = [
    "customError",
    "badInput",
    "valueMissing",
    "typeMismatch",
    "patternMismatch",
    "tooLong",
    "tooShort",
    "rangeUnderflow",
    "rangeOverflow",
    "stepMismatch"
  ];
  var MAX_MESSAGE = 600;
  var InvalidFormObserver = class {
    constructor(subject, signal) {
      this.subject = subject;
      const [root, options] = [rootOf(subject), { capture: true, signal }];
      for (const type2 of ["click", "keydown", "keypress"]) {
        root.addEventListener(type2, (event) => this.#input = event, options);
      }
      root.addEventListener("invalid", this.#noteInvalid, options);
      root.addEventListener("submit", () => this.#submitted = true, options);
    }
    subject;
    /** The last click or key, whose default action may be a submission. */
    #input = null;
    #submitted = false;
    #refused = [];
    /** Throws `invalidForm` if the submission that the action started was blocked. */
    check() {
      const [first] = this.#refused;
      if (!first?.form || this.#submitted) return;
      const shown2 = (field2) => visibleElementFor(field2) ? field2 : replacementOf(field2);
      const field = this.#refused.find(shown2) ?? first;
      const element = shown2(field);
      const isTold = element !== null && !isSecretField(field);
      const problem = PROBLEMS.find((name) => isTold && field.validity[name]) ?? "customError";
      throw new PageFault({
        type: "invalidForm",
        field: describe(element ?? first.form),
        problem,
        message: isTold ? pageMessage(field, problem) : null
      });
    }
    /** A script's own `checkValidity` fires this too, so only a default action's events count. */
    #noteInvalid = ({ isTrusted, target }) => {
      const input = this.#input;
      if (!isTrusted || input?.eventPhase !== Event.NONE || input.defaultPrevented) return;
      const actor = activatedBy(this.subject) ?? this.subject;
      const form = isField(actor) || actor instanceof HTMLButtonElement ? actor.form : null;
      if (target instanceof Element && isField(target) && target.form === form) {
        this.#refused.push(target);
      }
    };
  };
  function pageMessage(field, problem) {
    const title = problem === "patternMismatch" ? attributeOf(field, "title") : null;
    const message = problem === "customError" ? field.validationMessage : title;
    return cleanPageText(message).slice(0, MAX_MESSAGE) || null;
  }

  // extension/page/act/link-target.ts
  function isOwnFrame(target) {
    const own = ["", "_self", window.name.toLowerCase()];
    if (window === window.top) own.push("_parent", "_top");
    return own.includes(effectiveTarget(target).toLowerCase());
  }
  function replacesPage(target) {
    return isOwnFrame(target) || ["_parent", "_top"].includes(effectiveTarget(target).toLowerCase());
  }
  function opensTab(target) {
    const name = CSS.escape(effectiveTarget(target));
    return !replacesPage(target) && !document.querySelector(`:is(iframe, frame)[name="${name}"]`);
  }
  function effectiveTarget(target) {
    if (target) return target;
    return document.querySelector("base[target]")?.getAttribute("target") ?? "";
  }

  // extension/page/act/wait.ts
  var MUTATIONS2 = { subtree: true, childList: true, attributes: true, characterData: true };
  var FRAME_MS = 200;
  async function microtasks() {
    for (let step = 0; step < 8; step++) await Promise.resolve();
    refreshDomCaches();
  }
  async function nextTask() {
    const { port1, port2 } = new MessageChannel();
    await new Promise((resolve2) => {
      port1.onmessage = resolve2;
      port2.postMessage(null);
    });
    port1.close();
    refreshDomCaches();
  }
  async function delay(ms) {
    await new Promise((resolve2) => setTimeout(resolve2, ms));
    refreshDomCaches();
  }
  async function nextFrame() {
    if (!document.hidden) await Promise.race([new Promise(requestAnimationFrame), delay(FRAME_MS)]);
    await nextTask();
    await nextTask();
  }
  async function until(probe, ms, near = document) {
    const giveUpAt = performance.now() + ms;
    let wake = () => void 0;
    const notify = () => {
      wake();
    };
    const observer = new MutationObserver(notify);
    for (const root of [document, rootOf(near)]) observer.observe(root, MUTATIONS2);
    const timer = setTimeout(notify, ms + 1);
    try {
      for (; ; ) {
        refreshDomCaches();
        const answer = probe();
        if (answer) return answer;
        if (performance.now() >= giveUpAt) return null;
        await new Promise((resolve2) => wake = resolve2);
      }
    } finally {
      observer.disconnect();
      clearTimeout(timer);
    }
  }

  // extension/page/act/action-observer.ts
  var SETTLING_TASKS = 2;
  var ActionObserver = class {
    constructor(subject, scripts) {
      this.subject = subject;
      this.scripts = scripts;
      this.invalidForm = new InvalidFormObserver(subject, this.#ended.signal);
      const options = { capture: true, signal: this.#ended.signal };
      for (const root of /* @__PURE__ */ new Set([document, rootOf(subject)])) {
        this.#mutations.observe(root, MUTATIONS2);
        for (const type2 of ["input", "change", "reset", "beforetoggle", "close"]) {
          root.addEventListener(type2, () => this.#changed = true, options);
        }
        for (const type2 of ["pointerdown", "keydown", "input"]) {
          root.addEventListener(type2, () => this.#begun = true, options);
        }
        root.addEventListener("click", this.#noteFileInput, options);
        root.addEventListener("submit", this.#noteSubmit, options);
      }
      addEventListener("beforeunload", () => this.#unloading = true, options);
      navigation.addEventListener("navigate", (event) => this.#navigation = event, options);
    }
    subject;
    scripts;
    invalidForm;
    #ended = new AbortController();
    #mutations = new MutationObserver((records) => {
      this.#mutated = true;
      this.#changed ||= records.some(isByPage);
    });
    #focusBefore = focusedElement();
    #urlBefore = location.href;
    #pendingNavigations = [];
    #changed = false;
    #mutated = false;
    #unloading = false;
    #begun = false;
    /** A modifier key overrides the `target` of a link or form. */
    #forcedTarget = null;
    #fileClick = null;
    #navigation = null;
    /**
     * Whether a press or an edit has reached the page, so that a failed action may have had an
     * effect.
     */
    get begun() {
      return this.#begun;
    }
    /** Whether the page's script has clicked a file input, to open the file chooser. */
    get askedForFile() {
      return this.#fileClick?.defaultPrevented === false;
    }
    /** Dispatches a click, and records the link that it follows. */
    dispatchClick(target, event) {
      if (event.ctrlKey || event.metaKey || event.shiftKey) this.#forcedTarget = "_blank";
      this.#activate(target, event, () => fire(target, event));
      const link = activatedBy(target);
      if (!link || !isLink(link)) return;
      const pending = {
        event,
        destination: linkDestination(link),
        target: this.#forcedTarget ?? attributeOf(link, "target")
      };
      this.#pendingNavigations.push(() => pending);
    }
    /** Submits a form that has no button. */
    submit(form) {
      this.#activate(form, null, () => {
        callingPage(() => {
          HTMLFormElement.prototype.requestSubmit.call(form);
        });
      });
    }
    /** Whether the DOM changed since this was last asked, up to the last microtask. */
    takeMutations() {
      const mutated = this.#mutated;
      this.#mutated = false;
      return mutated;
    }
    /**
     * Lets the page react. Returns early if it is navigating, so that the reply is sent before it
     * unloads.
     */
    async settle() {
      await microtasks();
      for (let task = 0; task < SETTLING_TASKS && !this.isLeaving(); task++) await nextTask();
    }
    /** What the page has done so far. Call `settle` first. */
    observations() {
      const focus = focusedElement();
      const focusMoved = focus !== this.#focusBefore && !isRootOrBody(focus) && !isWithin(this.subject, focus);
      return {
        changed: this.#changed || focusMoved || this.#mutations.takeRecords().some(isByPage),
        leaving: this.isLeaving(),
        opening: this.#followed().some(({ target }) => opensTab(target))
      };
    }
    isLeaving() {
      const event = this.#navigation;
      if (event) {
        const intercepted = navigation.transition !== null || location.href !== this.#urlBefore;
        const stays = event.defaultPrevented || event.destination.sameDocument || intercepted;
        return !stays && event.downloadRequest === null && isHttp(event.destination.url);
      }
      return this.#unloading || this.#followed().some(({ target }) => replacesPage(target));
    }
    end() {
      this.#ended.abort();
      this.#mutations.disconnect();
    }
    #activate(element, click2, activate) {
      if (this.scripts) this.scripts.follow(element, click2, activate);
      else activate();
    }
    #noteFileInput = (event) => {
      const [target] = event.composedPath();
      if (target instanceof Element && isInput(target, "file")) this.#fileClick = event;
    };
    #noteSubmit = (event) => {
      const form = event.target;
      if (!event.isTrusted || !(event instanceof SubmitEvent) || !(form instanceof Element)) return;
      this.#pendingNavigations.push(() => ({
        event,
        destination: formDestination(form, event.submitter),
        target: this.#forcedTarget ?? formSetting(form, event.submitter, "target")
      }));
    };
    #followed() {
      return this.#pendingNavigations.map((pending) => pending()).filter(({ event, destination: destination2 }) => {
        if (event.defaultPrevented || !destination2) return false;
        return !destination2.download && isHttp(destination2.url);
      });
    }
  };
  function isByPage({ attributeName: attributeName2 }) {
    return attributeName2 !== HOVER_ATTRIBUTE;
  }
  function isHttp(url) {
    return /^https?:/.test(url);
  }

  // extension/page/act/pinned-element.ts
  var PinnedElement = class {
    /** Throws `targetChanged` unless the element is still what was decided on. */
    constructor(decided, intent, checkPage) {
      this.decided = decided;
      this.intent = intent;
      this.checkPage = checkPage;
      this.element = elementOf(decided.handle);
      if (!isSame(effectsOf(this.element, intent), decided.effects)) throw targetChanged("no");
      this.#ownName = factsOf(this.element).stableName;
    }
    decided;
    intent;
    checkPage;
    element;
    #ownName;
    /** Verifies again, because the page's handlers run between our events and may change anything. */
    confirm(acted) {
      try {
        this.checkPage();
        elementOf(this.decided.handle);
        if (!this.#hasDecidedEffects()) throw targetChanged(acted);
      } catch (error) {
        throw error instanceof PageFault ? new PageFault(error.fault, acted) : error;
      }
    }
    /** As `confirm`, but its row may differ. For steps after the action has rearranged the page. */
    confirmEffects(acted) {
      if (!this.isStillPresent() || !this.#hasDecidedEffects()) throw targetChanged(acted);
    }
    /** The script that was decided on. Ask before the page has had a chance to change it. */
    script() {
      return scriptOf(this.element, this.intent);
    }
    /**
     * Checks only that the page has not navigated. For steps after the action has changed the
     * element.
     */
    confirmPage() {
      this.checkPage();
    }
    /** Refreshes the DOM caches. False if the element was removed or the page has navigated. */
    isStillPresent() {
      return isSamePage(this.checkPage) && isInDocument(this.element);
    }
    #hasDecidedEffects() {
      const [now2, decided] = [effectsOf(this.element, this.intent), this.decided.effects];
      const { role, stableName } = decided.on;
      const on = this.#onlyBecameButton(now2.on) ? { ...now2.on, role, stableName } : now2.on;
      return isSame({ ...now2, on }, decided);
    }
    /** A list may make a button of the text that is pressed, or of its wrapper, under the same name. */
    #onlyBecameButton(now2) {
      const decided = this.decided.effects.on;
      return decided.role === "generic" && !decided.script && ["generic", "button"].includes(now2.role) && factsOf(this.element).stableName === this.#ownName && decided.name.includes(now2.name);
    }
  };
  function targetChanged(acted) {
    return new PageFault({ type: "targetChanged" }, acted);
  }
  function isSame(a, b) {
    return serializeEffects(a) === serializeEffects(b);
  }
  function notActionable(reason, acted = "no", by) {
    return new PageFault({ type: "notActionable", reason, by: by ?? null }, acted);
  }
  function isSamePage(checkPage) {
    try {
      checkPage();
      return true;
    } catch (error) {
      if (error instanceof PageFault) return false;
      throw error;
    }
  }
  function serializeEffects({ on, activates, destination: destination2 }) {
    const facts = [on, activates].map(
      (each) => each && [each.role, each.stableName.toWellFormed(), each.secret, each.submits, each.script]
    );
    return JSON.stringify([facts, destination2?.url, destination2?.post, destination2?.download]);
  }

  // extension/page/act/own-popups.ts
  var MAX_DISTANCE3 = 32;
  var MAX_FIELDS = 3;
  var used = [];
  function noteFieldUse(field) {
    if (used.some((each) => each.field.deref() === field)) return;
    const { left, right, top: top2, bottom } = boxOf(field);
    const beside = [left + 1, (left + right) / 2, right - 1].flatMap(
      (x) => [top2 - MAX_DISTANCE3, bottom + MAX_DISTANCE3].flatMap((y) => document.elementsFromPoint(x, y))
    );
    const before = new WeakSet(beside.flatMap((element) => [...inclusiveAncestors(element)]));
    if (used.push({ field: new WeakRef(field), before }) > MAX_FIELDS) used.shift();
  }
  function ownPopupAround(hit, target) {
    if (used.length === 0 || isWithin(hit, target)) return null;
    const apart = [...inclusiveAncestors(hit)].filter((at) => !isWithin(target, at));
    if (apart.some(
      (at) => matches(at, ":modal, [aria-modal=true], [role=alertdialog]") && !isCalendar(at)
    ))
      return null;
    const popup = apart.findLast(
      (at) => /^(?:absolute|fixed)$/.test(getComputedStyle(at).position) && used.some(({ field, before }) => !before.has(at) && isAnchored(at, field.deref()))
    );
    return popup ?? null;
  }
  function isCalendar(element) {
    return matches(element, ":not(:modal):has([role=grid], [role=listbox])");
  }
  function isAnchored(popup, field) {
    if (!field?.isConnected) return false;
    const [own, other] = [boxOf(popup), boxOf(field)];
    const distance = Math.min(Math.abs(own.top - other.bottom), Math.abs(own.bottom - other.top));
    const middle = (other.top + other.bottom) / 2;
    const isBeside = own.top >= middle || own.bottom <= middle;
    return isBeside && distance < MAX_DISTANCE3 && own.left < other.right && own.right > other.left;
  }

  // extension/page/act/actionability.ts
  var FRACTIONS = [0.5, 0.15, 0.85];
  function checkUsable(element) {
    const activated = activatedBy(element) ?? element;
    if (isInput(activated, "file")) throw notActionable("fileInput");
    if (isRedacted(activated)) throw notActionable("hidden");
    if (isDisabled(element) || isDisabled(activated)) throw notActionable("disabled");
  }
  function findClickPoint(element) {
    const visible = visibleElementFor(element);
    if (!visible) throw notActionable("hidden");
    let obstacle;
    for (const block of [null, "center", "start", "end"]) {
      if (block) {
        const options = { block, inline: "nearest", behavior: "instant" };
        Element.prototype.scrollIntoView.call(visible, options);
        refreshDomCaches();
      }
      let first;
      for (const point of pointsOn(visible)) {
        if (isHitOn(point.hit, element, visible) && !isInert(element)) {
          if (acceptsText(element)) noteFieldUse(visible);
          return point;
        }
        first ??= point.hit;
      }
      if (block) obstacle ??= first;
    }
    if (!obstacle) throw notActionable("hidden");
    const named = obstacleToReport(obstacle, visible);
    if (!named && getComputedStyle(visible).pointerEvents === "none") throw notActionable("disabled");
    throw notActionable("covered", "no", named ? describe(named) : void 0);
  }
  function isUncovered(element) {
    const visible = visibleElementFor(element);
    return visible !== null && [...pointsOn(visible)].some(({ hit }) => isHitOn(hit, element, visible));
  }
  function centerOf(option) {
    Element.prototype.scrollIntoView.call(option, { block: "nearest", behavior: "instant" });
    const { x, y, width, height } = boxOf(option);
    return { x: x + width / 2, y: y + height / 2, visible: option, hit: option };
  }
  function* pointsOn(visible) {
    for (const box of boxesOf(visible)) {
      const [left, right] = [Math.max(box.left, 0), Math.min(box.right, innerWidth)];
      const [top2, bottom] = [Math.max(box.top, 0), Math.min(box.bottom, innerHeight)];
      if (right <= left || bottom <= top2) continue;
      for (const down of FRACTIONS) {
        for (const across of FRACTIONS) {
          const [x, y] = [left + (right - left) * across, top2 + (bottom - top2) * down];
          const hit = hitBelowOwnPopup(x, y, visible);
          if (hit) yield { x, y, visible, hit };
        }
      }
    }
  }
  function hitBelowOwnPopup(x, y, visible) {
    const hit = elementAt(x, y);
    if (!hit || !ownPopupAround(hit, visible)) return hit;
    return rootOf(visible).elementsFromPoint(x, y).find((at) => !ownPopupAround(at, visible)) ?? hit;
  }
  function boxesOf(visible) {
    const hasArea = (box) => box.width > 0 && box.height > 0;
    const own = [...Element.prototype.getClientRects.call(visible)].filter(hasArea);
    if (own.length > 0) return own.slice(0, 4);
    const contents = new Range();
    contents.selectNodeContents(visible);
    return [...contents.getClientRects()].filter(hasArea).slice(0, 4);
  }
  function isHitOn(hit, element, visible) {
    if ([element, visible, ...labelsOf(element)].some((own) => isWithin(hit, own))) return true;
    if (hit instanceof HTMLAreaElement) return element instanceof HTMLAreaElement;
    if (shadowRootOf(hit) && isWithin(visible, hit)) return receivesPointerEvents(visible);
    return isDecoration(hit, element, visible);
  }
  function receivesPointerEvents(element) {
    return getComputedStyle(element).pointerEvents !== "none";
  }
  function isDecoration(hit, element, visible) {
    if (!acceptsText(element) && !matches(element, "input, select")) return false;
    const parent = flatParent(visible);
    const wrapper = parent && (flatParent(parent) ?? parent);
    if (!wrapper || !isWithin(hit, wrapper) || isWithin(visible, hit)) return false;
    const [own, other] = [boxOf(visible), boxOf(hit)];
    const similarSize = other.width <= own.width + 16 && other.height <= own.height + 16;
    return similarSize && !matches(hit, "button, a, input, select, textarea, iframe");
  }
  function obstacleToReport(hit, visible) {
    const apart = (at) => !isWithin(visible, at);
    const dialog = "dialog, [role=dialog], [role=alertdialog]";
    const floats3 = (at) => ["fixed", "sticky"].includes(getComputedStyle(at).position);
    const obstacle = closest(hit, (at) => matches(at, dialog) && apart(at)) ?? [...document.querySelectorAll(dialog)].findLast((at) => apart(at) && visibleElementFor(at)) ?? closest(hit, (at) => (floats3(at) || isClickable(at)) && apart(at)) ?? hit;
    return isRootOrBody(obstacle) || isRedacted(obstacle) || !apart(obstacle) ? null : obstacle;
  }

  // extension/page/act/focus.ts
  var FOCUSABLE = `a[href], area[href], button, input:not([type=hidden i]), select, textarea,
  details > summary, iframe, audio[controls], video[controls], [tabindex]`;
  function moveFocus(to) {
    const from = focusedElement();
    if (from === to && !isRootOrBody(from)) return;
    const windowHasFocus = document.hasFocus();
    if (to) callMethod(to, "focus");
    else callMethod(from, "blur");
    const now2 = focusedElement();
    if (windowHasFocus || now2 === from) return;
    if (!isRootOrBody(from)) fireFocusEvents(from, ["blur", "focusout"], now2);
    if (!isRootOrBody(now2) && now2 === focusedElement())
      fireFocusEvents(now2, ["focus", "focusin"], from);
  }
  function focusableAround(element) {
    return closest(element, isFocusable);
  }
  function tabStopAfter(from, backward) {
    const skips = (at) => getComputedStyle(at).display === "none";
    const stops = [...descendants(document.documentElement, skips)].filter(
      (at) => at === from || isFocusable(at) && tabIndexOf(at) >= 0 && isCssVisible(at)
    );
    const rank = (at) => tabIndexOf(at) > 0 ? tabIndexOf(at) : 2 ** 31;
    stops.sort((a, b) => rank(a) - rank(b));
    if (backward) stops.reverse();
    const here = isRootOrBody(from) ? -1 : stops.indexOf(from);
    const ahead = [...stops.slice(here + 1), ...stops.slice(0, Math.max(here, 0))];
    return ahead.find((at) => !isRootOrBody(at) && !isInert(at) && !isSkippedRadio(at, from)) ?? null;
  }
  function isFocusable(element) {
    return (matches(element, FOCUSABLE) || isEditor(element)) && !matches(element, ":disabled");
  }
  function tabIndexOf(element) {
    if (isEditor(element) && !matches(element, "[tabindex]")) return 0;
    return nativeProperty(element, "tabIndex");
  }
  function isSkippedRadio(element, from) {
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
  function fireFocusEvents(target, [own, bubbling], other) {
    const init = { composed: true, view: window, relatedTarget: isRootOrBody(other) ? null : other };
    fire(target, new FocusEvent(own, init));
    fire(target, new FocusEvent(bubbling, { ...init, bubbles: true }));
  }

  // extension/page/act/mouse.ts
  var hovered = null;
  var Mouse = class {
    constructor(gesture = PLAIN_CLICK.gesture) {
      this.gesture = gesture;
    }
    gesture;
    #pressed = null;
    /** A page that cancels `pointerdown` gets no mouse events until the release. */
    #sendsMouse = true;
    #clicks = 0;
    moveTo(target, at) {
      const last = hovered?.deref();
      const from = last && isInDocument(last) ? last : null;
      hovered = new WeakRef(target);
      noteVisit(target);
      endHoverOutside(target);
      if (from !== target) {
        const left = [...inclusiveAncestors(from)].filter((each) => !isWithin(target, each));
        const entered = [...inclusiveAncestors(target)].filter((each) => !isWithin(from, each));
        for (const device of ["pointer", "mouse"]) {
          if (from) this.send(from, `${device}out`, at, target);
          for (const each of left) this.send(each, `${device}leave`, at, target);
          this.send(target, `${device}over`, at, from);
          for (const each of entered.toReversed()) this.send(each, `${device}enter`, at, from);
        }
      }
      this.send(target, "pointermove", at);
      if (this.#sendsMouse) this.send(target, "mousemove", at);
    }
    pointerDown(target, at) {
      this.#pressed = { target, at };
      this.#clicks++;
      this.#sendsMouse = this.send(target, "pointerdown", at);
    }
    /** Follows `pointerDown`. False if the page cancelled either, so the press has no default. */
    mouseDown(target, at) {
      return this.#sendsMouse && this.send(target, "mousedown", at);
    }
    up(target, at) {
      this.#pressed = null;
      this.send(target, "pointerup", at);
      if (this.#sendsMouse) this.send(target, "mouseup", at);
      this.#sendsMouse = true;
    }
    /** Once drag events begin, the page gets no release. */
    yieldToDrag() {
      const pressed = this.#pressed;
      this.#pressed = null;
      if (pressed) this.send(pressed.target, "pointercancel", pressed.at);
    }
    /** Releases a button that is still down. The root gets the release, so no control acts on it. */
    abort() {
      if (!this.#pressed) return;
      const { target, at } = this.#pressed;
      this.send(target, "pointercancel", at);
      this.up(document.documentElement, at);
    }
    /** False if the page cancelled the event. */
    send(target, type2, at, relatedTarget) {
      return fire(target, this.event(type2, at, relatedTarget));
    }
    event(type2, at, relatedTarget) {
      const isPointerEvent = /^(pointer|click|auxclick|contextmenu)/.test(type2);
      const init = { ...this.initOf(type2, at), relatedTarget };
      return new (isPointerEvent ? PointerEvent : MouseEvent)(type2, init);
    }
    initOf(type2, { x, y }) {
      const { right, ctrl, alt, shift, meta } = this.gesture;
      const changesButton = /(down|up|click|contextmenu)$/.test(type2);
      const restingButton = type2.startsWith("pointer") ? -1 : 0;
      const heldButtons = right ? 2 : 1;
      return {
        .../^(pointer|mouse)(enter|leave)$/.test(type2) ? {} : BUBBLING,
        view: window,
        clientX: x,
        clientY: y,
        screenX: screenX + x,
        screenY: screenY + y,
        button: changesButton ? right ? 2 : 0 : restingButton,
        buttons: this.#pressed ? heldButtons : 0,
        detail: /^mouse(down|up)$|click$/.test(type2) ? this.#clicks : 0,
        ctrlKey: ctrl,
        altKey: alt,
        shiftKey: shift,
        metaKey: meta,
        pointerId: 1,
        pointerType: "mouse",
        isPrimary: true,
        pressure: this.#pressed ? 0.5 : 0
      };
    }
  };

  // extension/page/act/pointer.ts
  var MAX_NEARBY2 = 300;
  async function hover(pinned, observer) {
    const point = findClickPoint(pinned.element);
    const target = eventTargetAt(point, pinned.element);
    const nearby = elementsAround(target);
    const before = nearby.map((each) => isVisible(each));
    new Mouse().moveTo(target, point);
    startHover(target);
    await observer.settle();
    refreshDomCaches();
    return { changed: nearby.some((each, index) => isVisible(each) !== before[index]) };
  }
  async function click(pinned, observer, gesture = PLAIN_CLICK.gesture) {
    const { element } = pinned;
    checkUsable(element);
    if (canvasAround(element)) {
      if (Object.values(gesture).some(Boolean)) throw notActionable("wrongKind");
      return clickFallback(pinned, observer);
    }
    let pressed = false;
    const shouldContinue = (stage) => {
      pressed ||= stage !== "hovered";
      if (!observer.takeMutations() && stage !== "released") return true;
      if (pressed && !pinned.isStillPresent()) return false;
      pinned.confirm(pressed ? "unknown" : "no");
      return true;
    };
    await clickAt(element, findClickPoint(element), observer, shouldContinue, gesture);
    await observer.settle();
    return { checked: checkedState(element) };
  }
  async function clickFallback(pinned, observer) {
    findClickPoint(pinned.element);
    moveFocus(focusableAround(pinned.element));
    await observer.settle();
    pinned.confirm("unknown");
    sendClick(pinned.element, observer);
    await observer.settle();
    return {};
  }
  async function clickAt(element, point, observer, shouldContinue, gesture = PLAIN_CLICK.gesture) {
    const mouse = new Mouse(gesture);
    const target = () => eventTargetAt(point, element);
    const proceeds = async (stage) => {
      await microtasks();
      return shouldContinue(stage);
    };
    const clickOnce = async () => {
      mouse.pointerDown(target(), point);
      if (!await proceeds("pressed")) return false;
      if (mouse.mouseDown(target(), point)) moveFocus(focusableAround(element));
      if (!await proceeds("pressed")) return false;
      mouse.up(target(), point);
      if (!await proceeds("released")) return false;
      if (!gesture.right) {
        observer.dispatchClick(target(), mouse.event("click", point));
        return true;
      }
      mouse.send(target(), "auxclick", point);
      if (await proceeds("released")) mouse.send(target(), "contextmenu", point);
      return true;
    };
    const clicksAgain = async () => await proceeds("released") && !observer.isLeaving();
    try {
      mouse.moveTo(target(), point);
      if (!await proceeds("hovered") || !await clickOnce() || !gesture.double) return;
      if (!await clicksAgain() || !await clickOnce() || gesture.right) return;
      if (await clicksAgain()) mouse.send(target(), "dblclick", point);
    } finally {
      mouse.abort();
    }
  }
  function sendClick(target, observer) {
    const init = { ...BUBBLING, view: window, pointerId: -1 };
    observer.dispatchClick(target, new PointerEvent("click", init));
  }
  function eventTargetAt({ visible, hit }, element) {
    if (visible instanceof HTMLLabelElement && visible.control === element) return visible;
    const isPlainPart = isInDocument(hit) && isWithin(hit, element) && closest(hit, (at) => at === element || isClickable(at)) === element && closest(flatParent(element), isControl) === null && activatedBy(hit) === activatedBy(element) && compactKey(rawText(hit, 200)) === compactKey(rawText(element, 200));
    return isPlainPart ? hit : element;
  }
  function elementsAround(element) {
    let inside = queryAll(element, "*");
    for (const ancestor of inclusiveAncestors(element)) {
      const wider = queryAll(ancestor, "*");
      if (wider.length > MAX_NEARBY2) break;
      if (wider.length > inside.length) inside = wider;
    }
    return [...inside].slice(0, MAX_NEARBY2);
  }

  // extension/page/act/check.ts
  var STATE_CHANGE_MS = 500;
  async function check(pinned, checked, observer) {
    const { element } = pinned;
    const holds2 = () => checkedState(element) === checked && !element.matches("[aria-checked=mixed]");
    if (checkedState(element) === null) throw notActionable("wrongKind");
    if (holds2()) return { checked };
    if (isReadOnly(element)) throw notActionable("readOnly");
    if (!checked && roleOf(element).endsWith("radio")) throw notActionable("badValue");
    await click(pinned, observer);
    const landed = () => holds2() || observer.isLeaving() || !element.isConnected;
    if (!await until(landed, STATE_CHANGE_MS, element)) throw notActionable("didNotLand", "yes");
    return holds2() ? { checked } : {};
  }

  // extension/page/act/drag-content.ts
  var EDITOR_DEPTH = 8;
  var MAX_TEXT2 = 200;
  function isInTextField(element) {
    if (closest(element, takesText)) return true;
    return [...inclusiveAncestors(element)].slice(0, EDITOR_DEPTH).some(holdsHiddenField);
  }
  function withholdContent(data, dragged, to) {
    for (let index = data.items.length - 1; index >= 0; index--) {
      if (data.items[index]?.kind === "file") data.items.remove(index);
    }
    if (![...descendants(to)].some(takesText)) return;
    const text = compactKey(rawText(dragged, MAX_TEXT2));
    for (const type2 of Array.from(data.items, (item) => item.type)) {
      const hasText2 = text !== "" && compactKey(data.getData(type2)).includes(text);
      if (hasText2 || type2 === "text/html") data.clearData(type2);
    }
  }
  function takesText(element) {
    return acceptsText(element) && !isInput(element, "range", "color");
  }
  function holdsHiddenField(box) {
    if (isRootOrBody(box)) return false;
    const fields = queryAll(box, ":scope > textarea, :scope > * > textarea");
    return [...fields].some((field) => hasLayoutBox(field) && !isVisible(field));
  }

  // extension/page/act/drop-target.ts
  var FREE_SPACE = [0.85, 0.98];
  var MAX_TEXT3 = 5e3;
  var DropTarget = class {
    constructor(pinned, dragged) {
      this.pinned = pinned;
      this.dragged = dragged;
      this.#element = pinned.element;
      this.#draggedText = textOf2(dragged);
      this.#heldDragged = this.#holdsDragged();
    }
    pinned;
    dragged;
    #element;
    #draggedText;
    #heldDragged;
    /** A point on the element itself if there is one, and not on something else inside it. */
    findPoint() {
      this.confirm();
      const point = this.#anyPoint();
      if (eventTargetAt(point, this.#element) === point.hit) return point;
      const { top: top2, height } = boxOf(point.visible);
      const free = FREE_SPACE.map((fraction) => top2 + height * fraction).find(
        (y) => elementAt(point.x, y) === this.#element
      );
      return free === void 0 ? point : { ...point, y: free, hit: this.#element };
    }
    /** A list that is named by its contents gets another name as the dragged element moves in. */
    confirm() {
      const movedIn = !this.#heldDragged && this.#holdsDragged();
      if (movedIn && this.pinned.isStillPresent()) return;
      this.pinned.confirmEffects("unknown");
    }
    /** Throws if another zone has come to lie over the point. Neighbours may shift there in a sort. */
    checkUncovered({ x, y }) {
      const hit = elementAt(x, y);
      const isNeighbour = (at) => flatParent(at) === flatParent(this.#element) && !floats(at);
      if (!hit || !this.#isOtherZone(hit) || closest(hit, isNeighbour)) return;
      throw notActionable("dropRefused", "unknown");
    }
    isUnderDragged({ x, y }) {
      return isWithin(elementAt(x, y), this.dragged);
    }
    #anyPoint() {
      try {
        return findClickPoint(this.#element);
      } catch (error) {
        if (!(error instanceof PageFault)) throw error;
        const point = centerOf(this.#element);
        const hit = elementAt(point.x, point.y);
        if (hit && !isWithin(this.#element, hit) && !this.#isOtherZone(hit)) return point;
        throw notActionable("dropRefused", "unknown");
      }
    }
    #isOtherZone(hit) {
      const related = [this.#element, this.dragged].some((own) => isWithin(hit, own));
      if (related || isWithin(this.#element, hit)) return false;
      const text = textOf2(hit);
      if (text) return !this.#showsDragged(text) && !this.#draggedText.includes(text);
      return isClickable(hit);
    }
    #holdsDragged() {
      return isWithin(this.dragged, this.#element) || this.#showsDragged(textOf2(this.#element));
    }
    #showsDragged(text) {
      return this.#draggedText !== "" && text.includes(this.#draggedText);
    }
  };
  function floats(element) {
    return ["absolute", "fixed"].includes(getComputedStyle(element).position);
  }
  function textOf2(element) {
    return compactKey(rawText(element, MAX_TEXT3));
  }

  // extension/page/act/drag.ts
  var FIRST_MOVES = [4, 12, 16];
  var APPROACH = 2;
  var AFTER_DROP_MS = 60;
  async function drag(from, to, observer) {
    checkUsable(from.element);
    checkUsable(to.element);
    if (isInTextField(from.element)) throw notActionable("wrongKind");
    if (isInTextField(to.element)) throw notActionable("dropRefused");
    if (canvasAround(from.element) ?? canvasAround(to.element)) throw notActionable("wrongKind");
    findClickPoint(to.element);
    await new Drag(from, to).run();
    await observer.settle();
    return {};
  }
  var Drag = class {
    constructor(from, to) {
      this.from = from;
      this.to = to;
      this.#start = findClickPoint(from.element);
      this.#handle = eventTargetAt(this.#start, from.element);
      this.#target = new DropTarget(to, from.element);
    }
    from;
    to;
    #mouse = new Mouse();
    #data = new DataTransfer();
    #start;
    #handle;
    #target;
    async run() {
      try {
        const dragged = await this.#press();
        if (dragged && this.#send(dragged, "dragstart", this.#start)) await this.#byEvents(dragged);
        else await this.#byPointer();
      } finally {
        this.#mouse.abort();
      }
    }
    /** Returns the draggable element, if there is one. Links and images count only if marked so. */
    async #press() {
      this.#mouse.moveTo(this.#handle, this.#start);
      await microtasks();
      for (const end of [this.from, this.to]) end.confirm("no");
      this.#mouse.pointerDown(this.#handle, this.#start);
      await microtasks();
      this.from.confirm("unknown");
      const hasDefault = this.#mouse.mouseDown(this.#handle, this.#start);
      await microtasks();
      this.from.confirm("unknown");
      return hasDefault ? closest(this.#handle, (at) => matches(at, "[draggable=true i]")) : null;
    }
    async #byEvents(dragged) {
      this.#mouse.yieldToDrag();
      let last = this.#start;
      let entered = null;
      try {
        await delay(0);
        await nextFrame();
        const point = this.#target.findPoint();
        withholdContent(this.#data, dragged, this.to.element);
        [last, entered] = [point, eventTargetAt(point, this.to.element)];
        this.#send(dragged, "drag", point);
        this.#send(entered, "dragenter", point);
        let accepted = false;
        for (const at of [{ x: point.x - APPROACH, y: point.y - APPROACH }, point]) {
          accepted = !this.#send(entered, "dragover", at);
          await nextFrame();
          this.#target.confirm();
        }
        if (!accepted) throw notActionable("dropRefused", "unknown");
        withholdContent(this.#data, dragged, this.to.element);
        this.#send(entered, "drop", point);
        entered = null;
      } finally {
        if (entered) this.#send(entered, "dragleave", last);
        this.#send(dragged, "dragend", last);
      }
    }
    async #byPointer() {
      const { x, y } = this.#start;
      try {
        for (const distance of FIRST_MOVES) await this.#move(this.#handle, { x: x + distance, y });
        const point = this.#target.findPoint();
        await this.#move(this.#handle, point);
        const receiver = () => this.#target.isUnderDragged(point) ? this.#handle : eventTargetAt(point, this.to.element);
        await this.#move(receiver(), point);
        this.#target.confirm();
        this.#target.checkUncovered(point);
        this.#mouse.up(receiver(), point);
      } catch (error) {
        await this.#move(this.#handle, this.#start);
        throw error;
      }
      await delay(AFTER_DROP_MS);
    }
    async #move(over, at) {
      this.#mouse.moveTo(over.isConnected ? over : document.documentElement, at);
      await nextFrame();
    }
    /** False if the page cancelled the event. */
    #send(target, type2, at) {
      const init = { ...this.#mouse.initOf(type2, at), dataTransfer: this.#data };
      return fire(target, new DragEvent(type2, init));
    }
  };

  // extension/page/act/caret.ts
  function selectAllKey() {
    return { ...plainKey("a"), [navigator.userAgent.includes("Mac") ? "meta" : "ctrl"]: true };
  }
  function holdsSelection(editor) {
    const selection = selectionAround(editor);
    return focusedElement() === editor && editor.contains(selection?.anchorNode ?? null) && editor.contains(selection?.focusNode ?? null);
  }
  function selectionAround(editor) {
    return rootOf(editor).getSelection();
  }
  async function selectAll(editor) {
    await moveCaret(editor, "forward");
    if (isEmpty(editor)) return;
    const isTaken = !fireKeystroke(editor, selectAllKey());
    await microtasks();
    if (!holdsSelection(editor)) throw notActionable("focusLost");
    if (isTaken && selectionAround(editor)?.type === "Range") return;
    selectionAround(editor)?.selectAllChildren(editor);
    await announceSelection(editor);
  }
  async function moveToEnd(editor, mode) {
    for (let attempt = 0; attempt < 2; attempt++) {
      await moveCaret(editor, mode === "append" ? "forward" : "backward");
      if (isAtEnd(editor, mode)) return;
    }
    await selectAll(editor);
    fireKeystroke(editor, plainKey(mode === "append" ? "ArrowRight" : "ArrowLeft"));
    await microtasks();
    if (!holdsSelection(editor) || !isAtEnd(editor, mode)) throw notActionable("focusLost");
  }
  function isAtEnd(editor, mode) {
    const selection = selectionAround(editor);
    if (!selection?.focusNode || selection.type !== "Caret") return false;
    const { focusNode, focusOffset } = selection;
    const beyond = new Range();
    beyond.selectNodeContents(editor);
    if (mode === "append") beyond.setStart(focusNode, focusOffset);
    else beyond.setEnd(focusNode, focusOffset);
    const rest = beyond.cloneContents();
    for (const part of rest.querySelectorAll("[contenteditable=false], style, script, [hidden]")) {
      part.remove();
    }
    return rest.textContent.trim() === "";
  }
  function isEmpty(editor) {
    return contentsOf(editor) === "" && !editor.querySelector("img[src], hr, table");
  }
  async function moveCaret(editor, direction) {
    if (focusedElement() !== editor) throw notActionable("focusLost");
    if (!holdsSelection(editor)) selectionAround(editor)?.collapse(editor, 0);
    selectionAround(editor)?.modify("move", direction, "documentboundary");
    await announceSelection(editor);
  }
  async function announceSelection(editor) {
    fire(document, new Event("selectionchange"));
    fireBeforeInput(editor, "");
    await microtasks();
    if (!holdsSelection(editor)) throw notActionable("focusLost");
  }

  // extension/page/act/wheel.ts
  var VALUE_CONTROL = "input, select, [role=slider], [role=spinbutton]";
  var LEGACY_FACTOR = -3;
  function wheelTargetIn(element) {
    const { x, y } = middleOf(element);
    const hit = elementAt(x, y);
    const around = matches(element, "textarea") ? flatParent(element) ?? element : element;
    return hit && isWithin(hit, around) ? hit : element;
  }
  function turnWheel(target, delta, boundary) {
    if (closest(target, (at) => matches(at, VALUE_CONTROL))) return false;
    const init = {
      ...new Mouse().initOf("wheel", middleOf(target)),
      ...delta,
      wheelDeltaX: delta.deltaX * LEGACY_FACTOR,
      wheelDeltaY: delta.deltaY * LEGACY_FACTOR
    };
    const last = boundary && closest(target, (at) => flatParent(at) === boundary);
    const stop = (event) => {
      event.stopPropagation();
    };
    if (boundary && !last) return false;
    const turned = new AbortController();
    if (last)
      EventTarget.prototype.addEventListener.call(last, "wheel", stop, { signal: turned.signal });
    const taken = !fire(target, new WheelEvent("wheel", init));
    turned.abort();
    return taken;
  }
  function middleOf(element) {
    const { left, right, top: top2, bottom } = boxOf(element);
    return {
      x: (Math.max(left, 0) + Math.min(right, innerWidth)) / 2,
      y: (Math.max(top2, 0) + Math.min(bottom, innerHeight)) / 2
    };
  }

  // extension/page/act/scroll.ts
  var MAIN_VIEWPORT_SHARE = 0.4;
  var LINE2 = 40;
  var PAGE = 0.875;
  var VERTICAL = {
    delta: "deltaY",
    report: "scroll",
    edge: "top",
    offset: "scrollTop",
    size: "scrollHeight",
    viewSize: "clientHeight",
    overflow: "overflowY"
  };
  var HORIZONTAL = {
    delta: "deltaX",
    report: "scrollX",
    edge: "left",
    offset: "scrollLeft",
    size: "scrollWidth",
    viewSize: "clientWidth",
    overflow: "overflowX"
  };
  async function scroll(pinned, delta, observer) {
    const element = pinned?.element ?? null;
    if (element && !visibleElementFor(element)) throw notActionable("hidden");
    const axes = [VERTICAL, HORIZONTAL].filter((axis) => delta[axis.delta] !== 0);
    const report2 = {};
    for (const axis of axes.length > 0 ? axes : [VERTICAL]) {
      const scrolled = await scrollAlong(axis, element, delta[axis.delta]);
      if (scrolled) report2[axis.report] = scrolled;
      report2.changed ||= Boolean(scrolled?.moved);
    }
    await observer.settle();
    return report2;
  }
  async function scrollAlong(axis, element, distance) {
    const container = scrollContainerOf(element, axis);
    const canScroll = rangeOf(container, axis) > 0;
    const isOwn = !element || isRootOrBody(element) || isWithin(container, element);
    if (distance === 0 || canScroll && isOwn) return scrollContainerBy(container, axis, distance);
    const target = wheelTargetIn((element && visibleElementFor(element)) ?? document.documentElement);
    const offsets = [...inclusiveAncestors(target)].map(
      (at) => [at, nativeProperty(at, axis.offset)]
    );
    const boundary = container === viewportScroller() ? document.querySelector("body") : container;
    const delta = { deltaX: 0, deltaY: 0, [axis.delta]: distance };
    if (!turnWheel(target, delta, canScroll ? boundary : null)) {
      return scrollContainerBy(container, axis, distance);
    }
    await nextFrame();
    const moved3 = offsets.find(([at, before]) => nativeProperty(at, axis.offset) !== before);
    return moved3 ? measure(moved3[0], axis, moved3[1]) : null;
  }
  function scrollByKey(focused, { key, shift }) {
    const container = scrollContainerOf(focused, VERTICAL);
    const page = Math.round(nativeProperty(container, "clientHeight") * PAGE);
    const all2 = nativeProperty(container, "scrollHeight");
    const steps = /* @__PURE__ */ new Map([
      [" ", shift ? -page : page],
      ["PageDown", page],
      ["PageUp", -page],
      ["ArrowDown", LINE2],
      ["ArrowUp", -LINE2],
      ["End", all2],
      ["Home", -all2]
    ]);
    const step = steps.get(key);
    const scrolled = step === void 0 ? null : scrollContainerBy(container, VERTICAL, step);
    return scrolled?.moved ? { changed: true, scroll: scrolled } : {};
  }
  function scrollContainerBy(container, axis, distance) {
    const before = nativeProperty(container, axis.offset);
    const scrollBy = nativeProperty(container, "scrollBy");
    scrollBy.call(container, { [axis.edge]: distance, behavior: "instant" });
    const scrolled = measure(container, axis, before);
    if (scrolled.moved !== 0 && document.hidden) {
      const isWindow = container === viewportScroller();
      fire(isWindow ? document : container, new Event("scroll", { bubbles: isWindow }));
    }
    return scrolled;
  }
  function measure(container, axis, before) {
    const after = nativeProperty(container, axis.offset);
    const max = rangeOf(container, axis);
    const position = after < 0 || startsAtFarEnd(container, axis) ? max + after : after;
    return { moved: Math.round(after - before), position: Math.round(position), max };
  }
  function startsAtFarEnd(container, axis) {
    const { display, flexDirection, direction } = getComputedStyle(container);
    const flow = display.endsWith("flex") ? flexDirection : "";
    if (axis === VERTICAL) return flow === "column-reverse";
    return direction === "rtl" !== (flow === "row-reverse");
  }
  function scrollContainerOf(element, axis) {
    if (!element || isRootOrBody(element)) return mainScrollContainer(axis);
    if (scrolls2(element, axis)) return element;
    return largestScrollContainerIn(element, axis) ?? closest(element, (at) => scrolls2(at, axis)) ?? viewportScroller();
  }
  function mainScrollContainer(axis) {
    const containers = [...inclusiveAncestors(elementAt(innerWidth / 2, innerHeight / 2))].filter(
      (at) => scrolls2(at, axis)
    );
    const floats3 = (at) => getComputedStyle(at).position === "fixed";
    const main = containers.find(
      (container) => viewportShareOf(container) >= MAIN_VIEWPORT_SHARE || closest(container, floats3)
    );
    if (main) return main;
    const page = viewportScroller();
    const pageScrolls = rangeOf(page, axis) > LINE2 && !overflowOfWindow(axis).match(/hidden|clip/);
    return pageScrolls ? page : largestScrollContainerIn(document.documentElement, axis) ?? page;
  }
  function largestScrollContainerIn(top2, axis) {
    let largest = null;
    for (const at of descendants(top2, (each) => getComputedStyle(each).display === "none")) {
      if (scrolls2(at, axis) && visibleElementFor(at) && (!largest || viewportShareOf(at) > viewportShareOf(largest)))
        largest = at;
    }
    return largest;
  }
  function scrolls2(element, axis) {
    if (element === document.documentElement || element === viewportScroller()) return false;
    if (!/auto|scroll/.test(getComputedStyle(element)[axis.overflow])) return false;
    if (isRootOrBody(element) && rootOverflow(axis) === "visible") return false;
    return rangeOf(element, axis) > 1;
  }
  function overflowOfWindow(axis) {
    const body = document.querySelector("body");
    const root = rootOverflow(axis);
    return root === "visible" && body ? getComputedStyle(body)[axis.overflow] : root;
  }
  function rootOverflow(axis) {
    return getComputedStyle(document.documentElement)[axis.overflow];
  }
  function viewportScroller() {
    return document.scrollingElement ?? document.documentElement;
  }
  function rangeOf(container, axis) {
    return Math.max(
      0,
      nativeProperty(container, axis.size) - nativeProperty(container, axis.viewSize)
    );
  }
  function viewportShareOf(container) {
    const { left, right, top: top2, bottom } = boxOf(container);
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
  async function pressKey(pinned, key, observer) {
    const { element } = pinned;
    if (key.key !== "Tab" && key.key !== "Escape") checkUsable(element);
    const activation = keyActivation(element, key);
    if (activation?.type === "click" && isRedacted(activation.control)) throw notActionable("hidden");
    if (element !== focusedElement()) await focusElement(pinned);
    let proceeds = fireKey(element, "keydown", key);
    await microtasks();
    const types = !key.ctrl && !key.meta && !key.alt && (isCharacter(key.key) || key.key === "Enter");
    if (proceeds && types && pinned.isStillPresent()) {
      proceeds = fireKey(element, "keypress", key);
      await microtasks();
    }
    const actsOnRelease = key.key === " " && keyDefault(element, key) !== null;
    if (actsOnRelease) proceeds = fireKey(element, "keyup", key) && proceeds;
    let report2;
    try {
      report2 = proceeds && pinned.isStillPresent() ? runDefaultAction(pinned, key, observer) : {};
    } finally {
      if (!actsOnRelease) fireKey(report2 ? focusedElement() : document.documentElement, "keyup", key);
    }
    await observer.settle();
    const edited = pinned.isStillPresent() && acceptsText(element) && key.key !== "Tab";
    return { ...report2, checked: checkedState(element), value: edited ? valueOf(element) : null };
  }
  async function focusElement(pinned) {
    const { element } = pinned;
    if (!isRootOrBody(element)) findClickPoint(element);
    moveFocus(focusableAround(element) === element ? element : null);
    await microtasks();
    pinned.confirm("no");
    if (!acceptsText(element)) return;
    if (element !== focusedElement()) throw notActionable("focusLost");
    selectionAround(element)?.modify("move", "forward", "documentboundary");
  }
  function runDefaultAction(pinned, key, observer) {
    const { element } = pinned;
    const activation = keyDefault(element, key);
    if (activation) {
      pinned.confirm("unknown");
      if (activation.type === "click") sendClick(activation.control, observer);
      else observer.submit(activation.form);
      return {};
    }
    if (key.alt) return {};
    if (key.ctrl || key.meta) {
      if (key.key.toLowerCase() === "a" && hasCaret(element)) edit("selectAll");
      return {};
    }
    if (key.key === "Tab") return tab(key.shift);
    if (key.key === "Escape") return dismiss();
    if (acceptsText(element)) return editByKey(pinned, key);
    return matches(element, "input, select") ? {} : scrollByKey(element, key);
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
      (at) => matches(at, "[popover]")
    );
    const top2 = popover ?? closest(focusedElement(), (at) => matches(at, closable)) ?? [...document.querySelectorAll(closable)].at(-1);
    if (top2 instanceof HTMLDialogElement && top2.open) {
      if (fire(top2, new Event("cancel", { cancelable: true }))) top2.close();
    } else if (top2) {
      HTMLElement.prototype.hidePopover.call(top2);
    }
    return {};
  }
  function editByKey(pinned, key) {
    const { element } = pinned;
    const move = CARET_MOVES.get(key.key);
    if (move && hasCaret(element)) {
      selectionAround(element)?.modify(key.shift ? "extend" : "move", ...move);
    }
    const change = editOf(element, key);
    if (!change || isReadOnly(element)) return {};
    const [inputType, command, text] = change;
    if (!fireBeforeInput(element, inputType, text)) return {};
    pinned.confirm("unknown");
    if (hasEditContext(element)) {
      if (text !== void 0) firePaste(element, text);
      return {};
    }
    if (!hasCaret(element)) throw notActionable("focusLost", "unknown");
    if (isTextField(element) && isScriptAddress2(valueAfter(element, command, text))) {
      throw notActionable("scriptAddress", "unknown");
    }
    edit(command, text);
    return {};
  }
  function valueAfter({ value, selectionStart, selectionEnd }, command, text = "") {
    let [start2, end] = [selectionStart ?? value.length, selectionEnd ?? value.length];
    const length = (character) => character?.length ?? 0;
    const graphemes = new Intl.Segmenter().segment(value);
    if (start2 === end && command === "delete")
      start2 -= length(graphemes.containing(start2 - 1)?.segment);
    else if (start2 === end && command === "forwardDelete")
      end += length(graphemes.containing(end)?.segment);
    return value.slice(0, Math.max(start2, 0)) + text + value.slice(end);
  }
  function isScriptAddress2(value) {
    const address = value.replace(/^[\s\p{Cc}]+|[\t\n\r]/gu, "");
    return /^javascript:/i.test(address) && /[(=`%\\]/.test(address);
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
    if (!isTextField(element)) return acceptsText(element) && holdsSelection(element);
    const selection = selectionAround(element);
    const holder = selection?.anchorNode?.childNodes[selection.anchorOffset];
    return element === focusedElement() && holder === element;
  }

  // extension/page/act/script-runner.ts
  var ScriptRunner = class {
    /** `channel` is the name of the event that the listener waits for. */
    constructor(pinned, channel) {
      this.pinned = pinned;
      this.channel = channel;
      this.#decided = pinned.script();
      if (this.#decided && closest(pinned.element, isEditable2)) throw notActionable("scriptBlocked");
    }
    pinned;
    channel;
    #decided;
    #ended = new AbortController();
    /** Resolves once the script has had its turn. */
    #running = null;
    #failure = null;
    /**
     * Calls `activate`, which dispatches `click` on the element or else submits it. If that leads to
     * the script that was decided on, it is started in the same task.
     */
    follow(element, click2, activate) {
      const followed = followedBy(element, click2, activate);
      const script = followed && scriptIn(followed.url);
      if (!script || this.#running) return;
      if (script !== this.#decided || !this.channel) {
        this.#failure = new PageFault({ type: "targetChanged" }, "unknown");
      } else if (!isOwnFrame(followed.target)) {
        this.#failure = notActionable("scriptBlocked", "unknown");
      } else {
        this.pinned.confirmPage();
        this.#start(this.channel, script);
      }
    }
    /** Lets a script that was started run. Throws if one should have run and did not. */
    async finish() {
      await this.#running;
      if (this.#failure) throw this.#failure;
    }
    end() {
      this.#ended.abort();
    }
    #start(channel, script) {
      const noteViolation = (event) => {
        if (stopsScriptAddress(event)) this.#failure = notActionable("scriptBlocked", "unknown");
      };
      const options = { capture: true, signal: this.#ended.signal };
      addEventListener("securitypolicyviolation", noteViolation, options);
      const unheard = fire(window, new CustomEvent(channel, { detail: script, cancelable: true }));
      if (unheard) this.#failure = notActionable("scriptBlocked", "unknown");
      else this.#running = awaitingPage(nextTask);
    }
  };
  function followedBy(element, click2, activate) {
    const link = activatedBy(element);
    const root = rootOf(link ?? element);
    const submits = [];
    const noteSubmit = (event) => {
      const isOurs = event.isTrusted && (click2?.eventPhase ?? Event.NONE) === Event.NONE;
      if (isOurs && event instanceof SubmitEvent) submits.push(event);
    };
    root.addEventListener("submit", noteSubmit, true);
    activate();
    root.removeEventListener("submit", noteSubmit, true);
    const [submit] = submits;
    if (submit) {
      const { submitter, defaultPrevented } = submit;
      const form = submitter?.form ?? element;
      if (defaultPrevented) return null;
      return { url: formAction(form, submitter), target: formSetting(form, submitter, "target") };
    }
    if (!link || !click2 || click2.defaultPrevented) return null;
    return { url: hrefOf(link), target: attributeOf(link, "target") };
  }
  function stopsScriptAddress(event) {
    if (!event.isTrusted || event.disposition !== "enforce") return false;
    return event.effectiveDirective === "require-trusted-types-for" ? event.sample.startsWith("Location href") : event.effectiveDirective === "script-src-elem" && event.blockedURI === "inline";
  }
  function isEditable2(element) {
    return element instanceof HTMLElement && nativeProperty(element, "isContentEditable");
  }

  // extension/page/act/field.ts
  var PICKER_TYPES = [
    "date",
    "datetime-local",
    "month",
    "week",
    "time",
    "color",
    "range",
    "number"
  ];
  var MAX_EDITED_LINES = 50;
  function combine(old, text, mode) {
    return { replace: text, append: old + text, prepend: text + old }[mode];
  }
  function fill(field, text, confirm, mode = "replace") {
    const inputType = text === "" ? "deleteContentBackward" : "insertText";
    const isPicker = isInput(field, ...PICKER_TYPES);
    const whole = combine(field.value, text, mode);
    if (focusedElement() !== field) throw notActionable("focusLost");
    fireKey(field, "keydown", plainKey("Unidentified"));
    if (!isPicker && !fireBeforeInput(field, inputType, selectFor(field, mode) ? text : whole)) {
      releaseKey(field, text);
      return;
    }
    confirm();
    if (focusedElement() !== field) throw notActionable("focusLost");
    const isEditable3 = !isPicker && text.split("\n").length <= MAX_EDITED_LINES;
    if (!isEditable3 || !editSelection(field, selectFor(field, mode) ? text : whole)) {
      field.value = whole;
      fireInput(field, inputType, text);
    }
    releaseKey(field, text);
    fireChange(field);
    muteRepeatedChange(field);
  }
  function selectFor(field, mode) {
    if (mode === "replace" || field.selectionStart === null) {
      field.select();
      return mode === "replace";
    }
    const at = mode === "append" ? field.value.length : 0;
    field.setSelectionRange(at, at);
    return true;
  }
  function editSelection(field, text) {
    if (focusedElement() !== field || text === "" && field.value === "") return false;
    return text === "" ? edit("delete") : edit("insertText", text);
  }
  function releaseKey(field, text) {
    const last = /[\p{L}\p{N}]$/u.exec(text.slice(-2))?.[0];
    fireKey(field, "keyup", plainKey(last ?? "Unidentified"));
  }
  function muteRepeatedChange(field) {
    const announced = field.value;
    const over = new AbortController();
    const options = { capture: true, signal: over.signal };
    const mute = (event) => {
      if (event.target !== field) return;
      if (event.type === "change" && event.isTrusted && field.value === announced) {
        event.stopImmediatePropagation();
      }
      over.abort();
    };
    for (const type2 of ["change", "input", "blur"]) {
      rootOf(field).addEventListener(type2, mute, options);
    }
  }
  function accepts(field, text) {
    if (!isInput(field, ...PICKER_TYPES)) {
      const fits2 = field.maxLength < 0 || text.length <= field.maxLength;
      return fits2 && (field instanceof HTMLTextAreaElement || !text.includes("\n"));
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

  // extension/page/act/option-list.ts
  var OPEN_MS = 500;
  var SEARCH_MS = 3e3;
  var ROWS_MS = 300;
  var SCAN_MS = 8e3;
  var OptionList = class {
    constructor(pinned, observer) {
      this.pinned = pinned;
      this.observer = observer;
      this.#combobox = pinned.element;
      this.#wasOpen = roleOf(this.#combobox) === "listbox" || this.#isExpanded();
      this.#others = new Set(this.#wasOpen ? [] : visibleAriaOptions());
    }
    pinned;
    observer;
    /** Whether the page has been sent anything. */
    touched = false;
    #combobox;
    #wasOpen;
    /** The options of other lists, which were showing before this one opened. */
    #others;
    #search = null;
    options() {
      return ariaOptionsOf(this.#combobox, this.#others);
    }
    /** Tries the focus, a click and a key in turn. A list that opens on one may close on the next. */
    async open() {
      const combobox = this.#combobox;
      if (!this.#wasOpen || roleOf(combobox) === "listbox") findClickPoint(combobox);
      if (this.#wasOpen) return;
      this.touched = true;
      if (isTextField(combobox)) {
        moveFocus(combobox);
        await this.observer.settle();
        if (this.#isOpen()) return;
        this.pinned.confirm("unknown");
      }
      await click(this.pinned, this.observer);
      if (this.#searchBox() || await until(() => this.#isOpen(), OPEN_MS, combobox)) return;
      this.pinned.confirmPage();
      fireKey(combobox, "keydown", { ...plainKey("ArrowDown"), alt: true });
    }
    /** The options with this label: among those that show, else by searching, else by scrolling. */
    async find(label) {
      const matching = () => this.options().filter((option) => hasLabel(option, label));
      const isFound = () => matching().length > 0;
      const hasOptions = () => this.options().length > 0;
      const isReady = () => hasOptions() || this.#searchBox() !== null && !this.#hasUnseenOptions();
      await until(isReady, SEARCH_MS, this.#combobox);
      this.pinned.confirmPage();
      const box = isFound() ? null : this.#searchBox();
      if (box) {
        const isLong = this.#scroller() !== null;
        this.#search = { box, before: box.value };
        await this.#type(box, label);
        if (!await until(isFound, SEARCH_MS, this.#combobox) && isLong) {
          await this.clearSearch();
          await until(hasOptions, OPEN_MS, this.#combobox);
        }
      }
      if (!isFound()) await this.#scrollUntil(isFound);
      this.pinned.confirmPage();
      return matching();
    }
    /** Whether the list has rows that do not show, as when it waits for a frame to be drawn. */
    isStalled() {
      return document.hidden && this.options().length === 0 && this.#hasUnseenOptions();
    }
    /** Takes back what was typed in a search that found nothing. */
    async clearSearch() {
      const { box, before } = this.#search ?? {};
      if (box?.isConnected && before !== void 0 && box.value !== before)
        await this.#type(box, before);
    }
    /** Closes a list that `open` opened, and waits until it no longer covers the field. */
    async close() {
      const combobox = this.#combobox;
      if (this.#wasOpen || this.observer.isLeaving() || !this.pinned.isStillPresent()) return;
      if (attributeOf(combobox, "aria-expanded") === null ? this.#isOpen() : this.#isExpanded()) {
        if (focusedElement() === combobox && isTextField(combobox)) moveFocus(null);
        else fireKey(this.#keyTarget(), "keydown", plainKey("Escape"));
        await this.observer.settle();
      }
      await until(() => !this.#isExpanded() && isUncovered(combobox), OPEN_MS, combobox);
    }
    #hasUnseenOptions() {
      return [this.#combobox, ...listsOf(this.#combobox)].some(
        (list) => [...queryAll(list, "[role=option]")].some(
          (option) => !isRedacted(option) && !visibleElementFor(option)
        )
      );
    }
    #isExpanded() {
      return attributeOf(this.#combobox, "aria-expanded") === "true";
    }
    #isOpen() {
      return this.#isExpanded() || this.options().length > 0;
    }
    #keyTarget() {
      const focus = focusedElement();
      return this.#parts().some((part) => isWithin(focus, part)) ? focus : this.#combobox;
    }
    /** The combobox, and the popups that hold its options. */
    #parts() {
      const combobox = this.#combobox;
      const lists = [...listsOf(combobox), ...this.options().slice(0, 1)];
      return [combobox, ...lists.map((list) => popupAround(list, combobox))];
    }
    /** Only a field of this widget is typed into, since the policy decided on no other. */
    #searchBox() {
      const fields = this.#parts().flatMap((part) => [part, ...queryAll(part, "input, textarea")]);
      const boxes2 = [...new Set(fields)].filter(isTextField).filter((box2) => /^(?:text|search|email|textarea)$/.test(box2.type) && !box2.disabled).filter((box2) => !isReadOnly(box2) && visibleElementFor(box2));
      const box = boxes2.find((each) => each === this.#combobox) ?? (boxes2.length === 1 ? boxes2[0] : null);
      return box && (box === this.#combobox || !isSecretField(box)) ? box : null;
    }
    async #type(box, text) {
      this.touched = true;
      moveFocus(box);
      await microtasks();
      fill(box, text, () => {
        this.pinned.confirmPage();
      });
    }
    /** Pages through a list from its top, unless all of its rows are rendered. */
    async #scrollUntil(isFound) {
      const scroller = this.#scroller();
      if (!scroller) return;
      const giveUpAt = performance.now() + SCAN_MS;
      const shown2 = () => this.options().map((option) => option.textContent).join();
      const page = scrollMetric(scroller, "clientHeight");
      for (let top2 = 0; performance.now() < giveUpAt && !isFound(); top2 += page) {
        const [from, before] = [scroller.scrollTop, shown2()];
        this.pinned.confirmPage();
        scroller.scrollTo({ top: top2, behavior: "instant" });
        if (scroller.scrollTop === from) {
          if (top2 > 0) return;
          continue;
        }
        fire(scroller, new Event("scroll"));
        await this.observer.settle();
        await until(() => shown2() !== before, ROWS_MS, scroller);
      }
    }
    #scroller() {
      const options = this.options();
      const [first, last] = [options[0], options.at(-1)];
      if (!first || !last) return null;
      const rendered = boxOf(last).bottom - boxOf(first).top;
      const scroller = closest(
        first,
        (at) => scrollMetric(at, "scrollHeight") > scrollMetric(at, "clientHeight") + 1 && getComputedStyle(at).overflowY !== "visible"
      );
      const isOwn = scroller && (scroller === this.#combobox || !isWithin(this.#combobox, scroller));
      return isOwn && scrollMetric(scroller, "scrollHeight") > rendered + boxOf(first).height ? scroller : null;
    }
  };

  // extension/page/act/select.ts
  var CHOICE_MS = 500;
  async function select(pinned, choice, observer) {
    const { element } = pinned;
    checkUsable(element);
    if (!acceptsChoice(element)) throw notActionable("wrongKind");
    const native = element instanceof HTMLSelectElement ? element : replacedSelect(element);
    if (choice.mode !== "single" && native?.multiple === false) throw notActionable("singleChoice");
    if (element instanceof HTMLSelectElement) await selectNative(pinned, element, choice, observer);
    else await selectScripted(pinned, choice, observer);
    return { changed: true, value: pinned.isStillPresent() ? valueOf(element) : null };
  }
  async function selectNative(pinned, list, { value, mode }, observer) {
    const choose = () => onlyOption(matchingOptions(list, value), "no");
    choose();
    findClickPoint(list);
    moveFocus(list);
    await microtasks();
    pinned.confirm("no");
    const option = choose();
    const wanted = option.value;
    if (!option.selected || mode !== "further" && list.selectedOptions.length > 1) {
      if (mode === "further") option.selected = true;
      else list.selectedIndex = option.index;
      fireInput(list);
      fireChange(list);
    }
    await observer.settle();
    const landed = [...list.selectedOptions].some((each) => each.value === wanted);
    if (!landed && !observer.isLeaving()) throw notActionable("didNotLand", "yes");
  }
  async function selectScripted(pinned, { value, mode }, observer) {
    const combobox = pinned.element;
    const before = shownChoices(combobox);
    if (before.some((text) => isExactLabel(text, value))) return;
    const list = new OptionList(pinned, observer);
    await list.open();
    try {
      const matching = await list.find(value);
      const acted = list.touched ? "unknown" : "no";
      if (list.isStalled()) throw new PageFault({ type: "unavailable", reason: "background" }, acted);
      const option = onlyOption(matching, acted);
      const multiple = takesSeveral(option, combobox);
      if (mode !== "single" && multiple === false) throw notActionable("singleChoice", acted);
      if (isMarkedChosen(option, combobox)) return;
      const kept = mode === "further" && roleOf(combobox) === "listbox" ? list.options().filter(isMarked) : [];
      await clickOption(pinned, option, value, observer);
      if (kept.some((each) => each.isConnected && !isMarked(each)))
        throw notActionable("singleChoice", "yes");
    } catch (error) {
      if (pinned.isStillPresent()) await list.clearSearch();
      throw error;
    } finally {
      await list.close();
    }
    const after = mode === "further" && pinned.isStillPresent() ? shownChoices(combobox) : [];
    const isAlone = after.length === 1 && after.every((text) => isExactLabel(text, value));
    const inInput = mode === "further" && isTextField(combobox) && isExactLabel(combobox.value, value);
    if ((isAlone || inInput) && !after.some((text) => before.includes(text))) {
      throw notActionable("singleChoice", "yes");
    }
  }
  async function clickOption(pinned, option, value, observer) {
    const combobox = pinned.element;
    const decided = new Set(wordsOf(value));
    const isPlain = () => {
      const { on, destination: destination2 } = effectsOf(option, PLAIN_CLICK);
      const covered = (name) => wordsOf(name).every((word) => decided.has(word));
      const leads = on.submits || on.script || destination2 !== null;
      return !leads && spellingsOf(nameWithLabels(option)).some(covered);
    };
    checkUsable(option);
    if (!isPlain()) throw notActionable("wrongKind", "unknown");
    const label = compactKey(fullName(option).text);
    await clickAt(option, centerOf(option), observer, (stage) => {
      if (stage !== "hovered" && !(pinned.isStillPresent() && isInDocument(option))) return false;
      pinned.confirmPage();
      if (!isPlain() || compactKey(fullName(option).text) !== label)
        throw notActionable("didNotLand", "unknown");
      return true;
    });
    await observer.settle();
    const landed = () => observer.isLeaving() || showsChoice(combobox, option, label);
    if (!await until(landed, CHOICE_MS, combobox)) throw notActionable("didNotLand", "yes");
  }
  function onlyOption(matching, acted) {
    const [option] = matching;
    if (!option) throw notActionable("noSuchOption", acted);
    if (matching.length > 1) throw notActionable("ambiguousOption", acted);
    if (isDisabled(option)) throw notActionable("disabled", acted);
    return option;
  }
  function takesSeveral(option, combobox) {
    const list = closest(option, (at) => matches(at, "[aria-multiselectable]"));
    if (list) return attributeOf(list, "aria-multiselectable") === "true";
    return roleOf(combobox) === "listbox" ? false : null;
  }
  function isMarked(option) {
    return matches(option, "[aria-selected=true], [aria-checked=true]");
  }
  function isMarkedChosen(option, combobox) {
    if (!isMarked(option)) return false;
    if (roleOf(combobox) === "listbox" || matches(option, "[aria-checked=true]")) return true;
    if (!takesSeveral(option, combobox)) return false;
    const native = replacedSelect(combobox);
    const label = compactKey(fullName(option).text);
    if (native) return [...native.selectedOptions].some((each) => compactKey(each.label) === label);
    if (!idReferences(focusedElement(), "aria-activedescendant").includes(option)) return true;
    const shown2 = compactKey(shownChoices(combobox).join());
    return shown2.includes(label) || shownChoices(combobox).some(isCount);
  }
  function isCount(text) {
    return new RegExp("^\\+ ?\\d|^\\d+ \\p{L}", "u").test(text);
  }
  function wordsOf(text) {
    return matchKey(text).match(/[\p{L}\p{N}]+/gu) ?? [];
  }
  function showsChoice(combobox, option, label) {
    const shows = (text) => compactKey(text).includes(label);
    if (shownChoices(combobox).some((text) => compactKey(text) === label)) return true;
    if (isMarkedChosen(option, combobox)) return true;
    if (isMarked(option) && !isTextField(combobox) && !takesSeveral(option, combobox)) return true;
    if (isInDocument(option) && visibleElementFor(option) && !isMarked(option)) return false;
    if (isTextField(combobox) && shows(combobox.value)) return true;
    const near = [...inclusiveAncestors(combobox)].slice(0, 4);
    return near.some((at) => textBlocksIn(at, combobox).some(shows));
  }

  // extension/page/act/stepped.ts
  var MAX_PRESSES = 2e3;
  var STEP_MS = 200;
  var NUMBER = /^-?\d+(?:\.\d+)?$/;
  var DATE_TIME = /^(?:(?<year>\d{4})-(?<month>\d\d)(?:-(?<day>\d\d))?)?(?:(?:^|[T ])(?<hour>\d\d):(?<minute>\d\d)(?::(?<second>\d\d))?)?$/;
  function isStepped(element) {
    const isDrawnRange = isInput(element, "range") && !isVisible(element);
    return isDrawnRange || isStepper(element) || segmentsOf(element) !== null;
  }
  async function typeByKeys(pinned, text, observer) {
    const { element } = pinned;
    const segments = segmentsOf(element);
    const controls = segments ? [...segments.values()] : [element];
    for (const control of controls) checkUsable(control);
    if (controls.some(isReadOnly)) throw notActionable("readOnly");
    const targets = segments ? segmentTargets(segments, text) : [numberTarget(element, text)];
    findClickPoint(element);
    for (const [index, { control, value, read: read2 }] of targets.entries()) {
      moveFocus(control);
      await microtasks();
      if (index === 0) pinned.confirm("no");
      const keys = new ArrowKeys(control, read2, pinned);
      try {
        if (control instanceof HTMLInputElement) await setRange(control, value, keys);
        else await stepOrRestore(keys, value);
      } finally {
        keys.release();
      }
    }
    await observer.settle();
    if (!pinned.isStillPresent()) return { changed: true };
    if (targets.some(({ read: read2, value }) => read2() !== value)) throw notActionable("didNotLand", "yes");
    return { changed: true, value: valueOf(element) };
  }
  function ariaNumber2(control, name) {
    return Number.parseFloat(attributeOf(control, `aria-value${name}`) ?? "");
  }
  function numberTarget(control, text) {
    const value = NUMBER.test(text.trim()) ? Number(text) : NaN;
    if (control instanceof HTMLInputElement) {
      const copy = control.cloneNode();
      copy.value = String(value);
      if (copy.valueAsNumber !== value) throw notActionable("badValue");
      return { control, value, read: () => control.valueAsNumber };
    }
    const isOutside = value < ariaNumber2(control, "min") || value > ariaNumber2(control, "max");
    if (Number.isNaN(value) || isOutside) throw notActionable("badValue");
    return { control, value, read: () => Number(ariaNumber2(control, "now").toPrecision(12)) };
  }
  function segmentTargets(segments, text) {
    const given = DATE_TIME.exec(text.trim())?.groups ?? {};
    const {
      year = "2000",
      month = "01",
      day = "01",
      hour = "00",
      minute = "00",
      second = "00"
    } = given;
    const stamp = `${year}-${month}-${day}T${hour}:${minute}:${second}.000Z`;
    if (new Date(stamp).toJSON() !== stamp) throw notActionable("badValue");
    const period = segments.get("period");
    const targets = ["year", "month", "day", "hour", "minute", "second"].flatMap(
      (part) => {
        const control = segments.get(part);
        if (control === void 0 !== (given[part] === void 0)) throw notActionable("badValue");
        if (!control) return [];
        const shown2 = () => Number.parseInt(control.textContent.replace(new RegExp("\\p{Cf}", "gu"), ""));
        const isWord = () => part === "month" && new RegExp("\\p{Ll}", "u").test(control.textContent);
        const read3 = () => isWord() ? ariaNumber2(control, "now") : shown2();
        const value = Number(given[part]);
        return { control, read: read3, value: part === "hour" && period ? value % 12 || 12 : value };
      }
    );
    if (!period) return targets;
    const read2 = () => ["a", "p"].indexOf(/[ap]/i.exec(period.textContent)?.[0].toLowerCase() ?? "");
    return [...targets, { control: period, value: Number(Number(hour) >= 12), read: read2 }];
  }
  async function stepOrRestore(keys, value) {
    const before = keys.read();
    if (await keys.stepTo(value)) return;
    if (!keys.hasMoved) throw notActionable("didNotLand", "unknown");
    if (!Number.isNaN(before)) await keys.stepTo(before);
    throw notActionable("badValue", "unknown");
  }
  async function setRange(range2, value, keys) {
    if (range2.valueAsNumber === value) return;
    const rises = value > range2.valueAsNumber;
    const step = Number(range2.step) || 1;
    if (range2.step !== "any") {
      range2.valueAsNumber = rises ? value - step : value + step;
      fireInput(range2);
      await microtasks();
      await keys.press(rises ? "ArrowUp" : "ArrowDown");
      if (range2.valueAsNumber === value) return;
    }
    range2.valueAsNumber = value;
    fireInput(range2);
    fireChange(range2);
  }
  var ArrowKeys = class {
    constructor(control, read2, pinned) {
      this.control = control;
      this.read = read2;
      this.pinned = pinned;
    }
    control;
    read;
    pinned;
    hasMoved = false;
    #held = null;
    /** How far the key moved the value. */
    async press(key) {
      this.pinned.confirmPage();
      checkUsable(this.control);
      const before = this.read();
      const moved3 = () => !Object.is(this.read(), before);
      const isHandled = !fireKey(this.control, "keydown", plainKey(this.#held = key));
      await microtasks();
      if (!moved3() && (isHandled || isStepper(this.control)))
        await until(moved3, STEP_MS, this.control);
      this.hasMoved ||= moved3();
      return this.read() - before;
    }
    async stepTo(value) {
      if (Number.isNaN(this.read())) await this.press("ArrowUp");
      for (const [up, down] of [
        ["ArrowUp", "ArrowDown"],
        ["ArrowRight", "ArrowLeft"]
      ]) {
        const step = Math.abs(await this.#approach(value, up, down, 1));
        if (this.read() === value) return true;
        if (!(step > 0)) continue;
        if (Math.abs(value - this.read()) > step * 20)
          await this.#approach(value, "PageUp", "PageDown");
        await this.#approach(value, up, down);
        await this.#approach(value, up, down);
        break;
      }
      return this.read() === value;
    }
    release() {
      if (this.#held) fireKey(this.control, "keyup", plainKey(this.#held));
    }
    /** Presses towards the value until it is reached or passed. Returns the last move. */
    async #approach(value, up, down, presses = MAX_PRESSES) {
      const direction = Math.sign(value - this.read());
      let move = 0;
      while (presses-- > 0 && (value - this.read()) * direction > 0) {
        move = await this.press(direction > 0 ? up : down);
        if (!(move * direction > 0)) break;
      }
      return move;
    }
  };

  // extension/page/elements/buttons.ts
  var BUTTON_CLASS = /(?:^|[\s_-])(?:btn|button)(?:$|\s)/i;
  var REQUEST_ATTRIBUTE = /-(?:method|confirm|post|put|patch|delete)$/;
  var MAX_BUTTON_HEIGHT = 64;
  var MIN_PADDING = 4;
  function isButtonLike(element) {
    if (roleOf(element) === "button") return true;
    if (!isLink(element) && (isControl(element) || !hasClickHandlerHint(element))) return false;
    if (BUTTON_CLASS.test(attributeOf(element, "class") ?? "")) return true;
    return isDrawnAsButton(element) && queryAll(element, "button, a, input").length === 0;
  }
  function isPlainLink(element, url) {
    return isLink(element) && roleOf(element) === "link" && leadsElsewhere(url) && !isButtonLike(element) && queryAll(element, "button, [role=button]").length === 0 && !attributeNames(element).some((name) => REQUEST_ATTRIBUTE.test(name));
  }
  function isToggle(element) {
    return matches(
      element,
      "summary, [aria-pressed], [aria-expanded], [aria-haspopup]:not([aria-haspopup=false], [aria-haspopup=dialog])"
    );
  }
  function leadsElsewhere(url) {
    const [page, fragment = ""] = url.split("#");
    return page !== document.URL.split("#")[0] || fragment.includes("/");
  }
  function isDrawnAsButton(element) {
    const style = getComputedStyle(element);
    if (parseFloat(style.paddingLeft) < MIN_PADDING) return false;
    const isFilled = !/^rgba\(.*, 0\)$/.test(style.backgroundColor);
    const isFramed = [style.borderTopWidth, style.borderLeftWidth].every((width) => width !== "0px");
    return (isFilled || isFramed) && boxOf(element).height <= MAX_BUTTON_HEIGHT;
  }

  // extension/page/elements/prose.ts
  var NOT_PROSE = `${NON_TEXT_ELEMENTS}, input, textarea, select, [role=textbox], [role=combobox],
  [role=toolbar], [role=tablist], [role=menu], [role=tooltip], [role=status], [role=log],
  [aria-live=polite]`;
  var MAX_NODES3 = 3e3;
  function proseOf(top2, { max, links, stable }) {
    let [length, nodesLeft] = [0, MAX_NODES3];
    const ofText = (node) => {
      if (!/\S/.test(node.data)) return " ";
      const text = collapseWhitespace(stripMarks(visibleText(node, max)));
      length += text.length;
      return `${/^\s/.test(node.data) ? " " : ""}${text}${/\s$/.test(node.data) ? " " : ""}`;
    };
    const ofElement = (element) => {
      const { hidden, display, tag } = renderStateOf(element);
      if (hidden) return "";
      if (matches(element, NOT_PROSE) || isRedacted(element) || isEditor(element)) return " ";
      if (isButtonLike(element) || !links && isLink(element)) return " ";
      const moment = stable && !matches(element, "ins, del") && attributeOf(element, "datetime");
      const inner = moment ? cleanPageText(moment) : contentOf3(element);
      const text = stable ? maskIfTimer(element, inner) : inner;
      if (tag !== "br" && (display === "inline" || display === "contents")) return text;
      return display.startsWith("inline") || display === "table-cell" ? ` ${text} ` : `
${text}
`;
    };
    const contentOf3 = (element) => {
      let text = "";
      for (const child of flatChildren(element)) {
        if (length > max || nodesLeft-- < 0) break;
        if (child instanceof Text) text += ofText(child);
        else if (child instanceof Element) text += ofElement(child);
      }
      return text;
    };
    if (isRedacted(top2)) return "";
    const lines = contentOf3(top2).split("\n").map(collapseWhitespace);
    return truncate(lines.filter(Boolean).join("\n"), max);
  }

  // extension/page/elements/dialogs.ts
  var FOR_POLICY = { max: 600, links: false, stable: true };
  var DECLARED = "dialog, [role=dialog], [role=alertdialog], [aria-modal=true], [popover]";
  var OTHER_LAYER = `nav, header, footer, aside, tr, li, [role=menu], [role=listbox], [role=toolbar],
  [role=navigation], [role=row], [role=status]`;
  var DIALOG_WORD = /modal|dialog|popover|confirm/i;
  var MIN_Z_INDEX = 10;
  var SPANNING = 0.9;
  var MAX_TEXT_FIELDS = 2;
  var MAX_CONTROLS = 12;
  function dialogAround(element) {
    return closest(element, (at) => isDialog(at) && (matches(at, DECLARED) || hasProse2(at)));
  }
  function openDialogs() {
    return [...descendants(document, isHidden)].filter((at) => isDialog(at) && hasProse2(at));
  }
  function questionOf(dialog, options) {
    return isLarge(dialog) ? titleOf(dialog, options) : proseOf(dialog, options);
  }
  var stableQuestionOf = ignoringTimers((dialog) => questionOf(dialog, FOR_POLICY));
  function declaredTitleOf(element, options) {
    if (isRedacted(element)) return "";
    const named = idReferences(element, "aria-labelledby").map((each) => proseOf(each, options));
    const title = named.join(" ").trim() || cleanPageText(attributeOf(element, "aria-label"));
    return truncate(title, options.max);
  }
  function isHidden(element) {
    return renderStateOf(element).hidden;
  }
  function titleOf(dialog, options) {
    const [firstLine = ""] = proseOf(dialog, options).split("\n");
    return declaredTitleOf(dialog, options) || firstLine;
  }
  var hasProse2 = cachedPerNode(
    (element) => proseOf(element, { max: 1, links: true, stable: false }) !== ""
  );
  var isDialog = cachedPerNode((element) => {
    if (isRootOrBody(element) || matches(element, OTHER_LAYER)) return false;
    if (matches(element, DECLARED)) return true;
    const { position, zIndex } = getComputedStyle(element);
    if (position !== "fixed" && position !== "absolute") return false;
    if (DIALOG_WORD.test(`${tagOf(element)} ${attributeOf(element, "class") ?? ""}`)) return true;
    if (isBackdrop(element)) return true;
    const { width, height } = boxOf(element);
    const isRaised3 = position === "fixed" || Number(zIndex) >= MIN_Z_INDEX;
    if (!isRaised3 || width >= innerWidth * SPANNING || height >= innerHeight * SPANNING) return false;
    return !isLarge(element) && !closest(flatParent(element), (at) => matches(at, DECLARED));
  });
  function isBackdrop(element) {
    const { width, height } = boxOf(element);
    const spans = width >= innerWidth * SPANNING && height >= innerHeight * SPANNING;
    return spans && /[,/] 0\.\d+\)$/.test(getComputedStyle(element).backgroundColor);
  }
  var isLarge = cachedPerNode((dialog) => {
    let [fields, controls] = [0, 0];
    for (const element of descendants(dialog, isHidden)) {
      if (acceptsText(element)) fields++;
      if (isControl(element) && !matches(element, "option, a")) controls++;
      if (fields > MAX_TEXT_FIELDS || controls > MAX_CONTROLS) return true;
    }
    return false;
  });

  // extension/page/elements/dialog-openers.ts
  var openings = /* @__PURE__ */ new WeakMap();
  var latest = null;
  var tracking = false;
  function openerOf(dialog) {
    const opening = openings.get(dialog);
    if (!opening) return latest;
    return opening.question === stableQuestionOf(dialog) ? opening.opener : null;
  }
  function noteAction(opener) {
    if (!tracking && opener === null) return;
    const open = openDialogs().map((dialog) => [
      dialog,
      { opener: openerOf(dialog), question: stableQuestionOf(dialog) }
    ]);
    openings = new WeakMap(open);
    latest = opener;
    tracking = opener !== null || open.some(([, opening]) => opening.opener !== null);
    for (const type2 of ["pointerdown", "keydown"]) addEventListener(type2, forgetOnUserInput, true);
  }
  function forgetOnUserInput({ isTrusted }) {
    if (!isTrusted) return;
    openings = /* @__PURE__ */ new WeakMap();
    latest = null;
    tracking = false;
  }

  // extension/page/elements/preview-fields.ts
  var FIELD3 = `input:not([type=hidden i]), textarea, select, iframe, [contenteditable], [role=checkbox],
  [role=radio], [role=switch], [role=combobox]`;
  var CHIP = "li, [role=listitem], [role=option], [role=row]";
  var CHIP_CLASS = /chip|token|pill|recipient|\btag\b/i;
  var MAX_WRAPPERS = 3;
  var MAX_CHIP_TEXT = 1e4;
  function filledFieldsIn(scope) {
    const owned = scope instanceof HTMLFormElement ? nativeProperty(scope, "elements") : [];
    const inside = descendants(scope, (at) => isHidden(at) && !matches(at, FIELD3));
    return [.../* @__PURE__ */ new Set([...inside, ...owned])].flatMap((element) => filledField(element) ?? []);
  }
  function filledField(element) {
    if (!matches(element, FIELD3) || isRedacted(element) || isDisabled(element)) return null;
    const text = visibleElementFor(element) ? contentOf2(element) : "";
    if (!/\S/.test(text)) return null;
    const written = acceptsText(element) || element instanceof HTMLIFrameElement;
    const field = { element, label: labelOf3(element), written };
    if (isSecretField(element)) return { ...field, text: null, stable: null };
    return {
      ...field,
      text,
      stable: matches(element, "[readonly]") ? stableContentOf(element) : text
    };
  }
  function contentOf2(element) {
    if (element instanceof HTMLIFrameElement) {
      const body = element.contentDocument?.body;
      const isShown = body?.isContentEditable && !closest(body, matchesSelectorRule);
      return isShown ? editorText(body) : "";
    }
    if (element instanceof HTMLSelectElement) {
      const chosen = [...element.selectedOptions].filter((option) => !isRedacted(option));
      return chosen.map((option) => cleanPageText(option.label)).join(", ");
    }
    if (isTextField(element)) {
      return [...chipsBefore(element), stripMarks(element.value)].filter(Boolean).join(", ");
    }
    if (isEditor(element)) return editorText(element);
    if (element instanceof HTMLInputElement && element.files) {
      return [...element.files].map(({ name }) => cleanPageText(name)).join(", ");
    }
    if (checkedState(element)) return "checked";
    const isList = matches(element, "[role=combobox]") && queryAll(element, FIELD3).length === 0;
    return isList ? stripMarks(shortVisibleText(element)) : "";
  }
  var stableContentOf = ignoringTimers(contentOf2);
  function editorText(editor) {
    const textOf3 = (node) => {
      if (node.nodeType === Node.TEXT_NODE) return node.data;
      if (node.nodeType !== Node.ELEMENT_NODE) return "";
      const element = node;
      if (matchesSelectorRule(element) || matches(element, `${NON_TEXT_ELEMENTS}, textarea`))
        return "";
      if (matches(element, "br")) return "\n";
      const text = [...element.childNodes].map(textOf3).join("");
      return getComputedStyle(element).display.startsWith("inline") ? text : `
${text}
`;
    };
    return stripMarks(textOf3(editor)).replace(/\n\s*\n/g, "\n").trim();
  }
  function chipsBefore(input) {
    if (!matches(input, "input")) return [];
    let inner = input;
    for (const wrapper of wrappersOf(input)) {
      const siblings = [...flatChildren(wrapper)].filter((node) => node instanceof Element);
      const chips = siblings.slice(0, siblings.indexOf(inner)).flatMap(chipsIn);
      if (chips.length > 0) return chips;
      inner = wrapper;
    }
    return [];
  }
  function chipsIn(element) {
    if (matches(element, "label, legend, [role=status], [aria-live]") || !isVisible(element))
      return [];
    const items = [...queryAll(element, CHIP)];
    const chips = items.length > 0 ? items : [element];
    return chips.flatMap((chip) => {
      const text = collapseWhitespace(
        proseOf(chip, { max: MAX_CHIP_TEXT, links: true, stable: false })
      );
      const isChip2 = matches(chip, CHIP) || CHIP_CLASS.test(attributeOf(chip, "class") ?? "") || queryAll(chip, "button, [role=button]").length === 1 || /^\S+@\S+$/.test(text);
      return isChip2 && text ? text : [];
    });
  }
  function wrappersOf(field) {
    const wrappers = [];
    for (let at = flatParent(field); at && wrappers.length < MAX_WRAPPERS; at = flatParent(at)) {
      if (matches(at, "form, dialog, main, body")) break;
      if ([...queryAll(at, FIELD3)].some((other) => other !== field && isVisible(other))) break;
      wrappers.push(at);
    }
    return wrappers;
  }
  function labelOf3(field) {
    const own = stripMarks(fullName(field).text) || placeholderOf(field);
    if (own) return collapseWhitespace(own);
    const [near] = wrappersOf(field).flatMap((wrapper) => [...queryAll(wrapper, "label")]);
    return cleanPageText(
      near ? shortVisibleText(near) : attributeOf(field, "title") ?? attributeOf(field, "name")
    );
  }

  // extension/page/elements/ticked.ts
  var CHOICE = `select, input[type=checkbox i], input[type=radio i], [role=checkbox], [role=radio],
  [role=switch], [role=combobox]:not(input)`;
  var firstChoices = /* @__PURE__ */ new WeakMap();
  function rememberChoices(scope) {
    for (const control of controlsIn(scope)) firstChoicesOf(control);
  }
  var tickedIn = cachedPerNode(
    (scope) => controlsIn(scope).filter((control) => !isRedacted(control) && !isSecretField(control)).flatMap((control) => {
      const first = firstChoicesOf(control);
      return choicesOf(control).filter((choice) => !first.includes(choice));
    }).map(labelOf4)
  );
  function controlsIn(scope) {
    const owned = scope instanceof HTMLFormElement ? nativeProperty(scope, "elements") : [];
    return [.../* @__PURE__ */ new Set([...descendants(scope), ...owned])].filter((at) => matches(at, CHOICE));
  }
  function choicesOf(control) {
    if (control instanceof HTMLSelectElement) return [...control.selectedOptions];
    const checked = checkedState(control);
    if (checked === null) return [shortVisibleText(control)];
    return checked ? [control] : [];
  }
  function firstChoicesOf(control) {
    const first = firstChoices.get(control) ?? defaultChoicesOf(control);
    firstChoices.set(control, first);
    return first;
  }
  function defaultChoicesOf(control) {
    if (control instanceof HTMLInputElement) return control.defaultChecked ? [control] : [];
    if (!(control instanceof HTMLSelectElement)) return choicesOf(control);
    const options = [...control.options];
    const marked2 = options.filter((option) => option.defaultSelected);
    if (marked2.length > 0 || control.multiple || control.size > 1) return marked2;
    return options.filter((option) => !option.disabled).slice(0, 1);
  }
  function labelOf4(choice) {
    if (typeof choice === "string") return choice;
    if (isRedacted(choice)) return "";
    return choice instanceof HTMLOptionElement ? cleanPageText(choice.label) : nameWithLabels(choice);
  }

  // extension/page/elements/setting.ts
  var CONTROL_GROUP = "[role=toolbar], [role=tablist], [role=menu], [role=menubar], [role=listbox]";
  var MAX_TICKED = 2e3;
  function effectsInSetting(element, intent) {
    const effects = effectsOf(element, intent);
    const press = pressOf(element, intent, effects);
    if (!press) return effects;
    const setting = settingOf(press, intent);
    const extend = (facts) => ({
      ...facts,
      link: press.link,
      ...setting && { setting }
    });
    const { on, activates } = effects;
    return { ...effects, on: extend(on), activates: activates && extend(activates) };
  }
  function pressOf(element, intent, effects) {
    const activation = intent.type === "key" ? keyActivation(element, intent.key) : null;
    if (activation?.type === "submit")
      return { control: element, form: activation.form, link: false };
    const pressed = intent.type === "click" ? element : activation?.control;
    if (!pressed) return null;
    const activated = activatedBy(pressed);
    const control = activated ?? closest(pressed, isClickable) ?? pressed;
    const { on, destination: destination2 } = effects;
    const link = destination2 !== null && isPlainLink(control, destination2.url) && closest(pressed, (at) => at === control || isControl(at)) === control;
    return { control, form: on.submits ? control.form : null, link };
  }
  function settingOf({ control, form, link }, intent) {
    const isButton2 = !link && isAnswer(control);
    const mayAnswer = intent.type === "key" && intent.key.key === "Enter" && takesEnter(control);
    const dialog = isButton2 || mayAnswer || form ? dialogAnsweredBy(control) : null;
    const scope = form ?? dialog;
    if (!scope) return null;
    const ticked = collapseWhitespace(tickedIn(scope).filter(Boolean).join("; "));
    return {
      dialog: dialog ? collapseWhitespace(stableQuestionOf(dialog)) : "",
      heading: form ? collapseWhitespace(headingOf(form)) : "",
      ticked: truncate(ticked, MAX_TICKED),
      openedBy: dialog && isButton2 ? openerOf(dialog) : null
    };
  }
  function isAnswer(control) {
    if (isToggle(control)) return false;
    if (isButtonLike(control) || isLink(control)) return true;
    return roleOf(control) === "generic" && isClickable(control);
  }
  function takesEnter(control) {
    const isLine = isTextField(control) && matches(control, "input") && roleOf(control) === "textbox";
    return isLine || dialogAround(control) === control;
  }
  function dialogAnsweredBy(control) {
    const dialog = dialogAround(control);
    const nearest = closest(control, (at) => at === dialog || matches(at, CONTROL_GROUP));
    return nearest === dialog ? dialog : null;
  }
  var headingOf = ignoringTimers((form) => {
    const declared = declaredTitleOf(form, FOR_POLICY);
    const heading = declared ? null : leadingHeading(form) ?? headingBefore(form);
    return heading ? proseOf(heading, { ...FOR_POLICY, links: true }) : declared;
  });
  function leadingHeading(form) {
    for (const element of descendants(form, isHidden)) {
      if (matches(element, HEADING2)) return element;
      if (isControl(element) && !isLink(element)) break;
    }
    return null;
  }

  // extension/page/elements/preview.ts
  var MAX_ROWS2 = 30;
  var MAX_TEXT4 = 2e3;
  var MAX_LABEL = 100;
  var SHOWN = { max: 1e5, links: true, stable: false };
  var STABLE = { ...SHOWN, stable: true };
  var ITEM = "tr, li, [role=row], [role=listitem], [role=option], [role=treeitem]";
  var SELECTED_CLASS = /(?<!\b(?:not|un|de)-?)\bselected\b/i;
  var NAVIGATION = "nav, thead, [role=navigation], [role=tablist], [role=menu], [role=menubar]";
  var SEARCH = "search, [role=search], [role=searchbox], [type=search i]";
  var REGION = "article, section, main, [role=main], [role=region], [role=tabpanel]";
  var salt = crypto.getRandomValues(new Uint32Array(4)).join();
  function previewOf(element, intent) {
    const entries = entriesOf(element, intent);
    const covered = entries.map(({ kind, label, stable }) => [kind, label, stable]);
    return { rows: bounded(entries), digest: digest(JSON.stringify([salt, covered])) };
  }
  function entriesOf(element, intent) {
    const press = pressOf(element, intent, effectsOf(element, intent));
    const dialog = dialogAround(element);
    const row = rowAround(element, dialog);
    const context = [
      ...dialog ? entry("dialog", questionOf(dialog, SHOWN), stableQuestion(dialog)) : [],
      ...row ? itemEntry("row", row) : []
    ];
    if (press?.link) return context;
    const form = press?.form ?? closest(element, (at) => at instanceof HTMLFormElement);
    const scopes = [dialog, form].filter((scope) => scope !== null);
    const own = scopes.length > 0 ? scopes : row && [row];
    const fields = own ? fieldsIn2(own) : fieldsNear(element);
    const isAboutItems = row ? row === element : !(own && fields.some(({ written }) => written));
    const items = isAboutItems ? selectedItems(!dialog && form || document.documentElement) : [];
    return [
      ...context,
      ...fields.filter((field) => field.written || !items.some((item) => isWithin(field.element, item))).map(({ label, text, stable }) => ({ kind: "field", label, text, stable })),
      ...items.filter((item) => item !== row).flatMap((item) => itemEntry("selected", item))
    ];
  }
  function rowAround(element, dialog) {
    const row = matches(element, ITEM) ? element : rowOf(element);
    return row && (!dialog || !isWithin(dialog, row)) ? row : null;
  }
  function fieldsIn2(scopes) {
    const fields = scopes.flatMap(filledFieldsIn);
    return [...new Map(fields.map((field) => [field.element, field])).values()];
  }
  function fieldsNear(element) {
    const all2 = filledFieldsIn(document.documentElement).filter(
      (field) => field.element === element || !closest(field.element, (at) => matches(at, SEARCH))
    );
    const written = all2.filter((field) => field.written).map((field) => field.element);
    if (acceptsText(element) && !written.includes(element)) return [];
    for (const ancestor of inclusiveAncestors(element)) {
      const scopes = written.filter((field) => isWithin(field, ancestor)).flatMap(
        (field) => closest(field, (at) => at instanceof HTMLFormElement) ?? regionOf(ancestor)
      );
      if (scopes.length > 0)
        return all2.filter((field) => scopes.some((at) => isWithin(field.element, at)));
    }
    return [];
  }
  function regionOf(element) {
    return closest(element, (at) => matches(at, REGION) || isRootOrBody(at)) ?? element;
  }
  function selectedItems(scope) {
    const items = /* @__PURE__ */ new Set();
    const skips = (at) => matches(at, NAVIGATION) || isHidden(at) && !isBox(at);
    for (const element of descendants(scope, skips)) {
      if (isBox(element) && checkedState(element))
        items.add(closest(element, (at) => matches(at, ITEM)));
      else if (matches(element, ITEM) && isSelected(element)) items.add(element);
    }
    return [...items].filter((item) => item !== null);
  }
  function isBox(element) {
    return matches(element, "input[type=checkbox i], [role=checkbox]");
  }
  function isSelected(item) {
    const declared = attributeOf(item, "aria-selected");
    return declared ? declared === "true" : SELECTED_CLASS.test(attributeOf(item, "class") ?? "");
  }
  var stableQuestion = ignoringTimers((dialog) => questionOf(dialog, STABLE));
  var stableProse = ignoringTimers((item) => proseOf(item, STABLE));
  function itemEntry(kind, item) {
    return entry(kind, collapseWhitespace(proseOf(item, SHOWN)), stableProse(item));
  }
  function entry(kind, text, stable) {
    return text ? [{ kind, label: "", text, stable }] : [];
  }
  function bounded(entries) {
    const kept = entries.length > MAX_ROWS2 ? MAX_ROWS2 - 1 : MAX_ROWS2;
    const rows2 = entries.slice(0, kept).map(({ kind, label, text }) => ({
      kind,
      label: truncate(label, MAX_LABEL),
      text: text && shortened(text)
    }));
    const next = entries[kept];
    if (next) rows2.push({ kind: next.kind, label: "", text: `\u2026 (${entries.length - kept} more)` });
    return rows2;
  }
  function shortened(text) {
    if (text.length <= MAX_TEXT4) return text;
    const note = (missing) => `\u2026 (${missing} more characters)`;
    const start2 = truncate(text, MAX_TEXT4 - note(text.length).length);
    return start2 + note(text.length - start2.length);
  }

  // extension/page/act/surroundings.ts
  function enterSurroundings(element, decided, intent) {
    if (intent.type === "point") return;
    const { effects, preview, handle } = decided;
    if (serializeSetting(effectsInSetting(element, intent)) !== serializeSetting(effects) || preview && previewOf(element, intent).digest !== preview) {
      throw new PageFault({ type: "targetChanged" });
    }
    const form = closest(element, (at) => at instanceof HTMLFormElement);
    for (const scope of [form, dialogAround(element)]) if (scope) rememberChoices(scope);
    noteAction(preview ? `${handle.instance}:${handle.node}` : null);
  }
  function serializeSetting({ on: { link = false, setting } }) {
    const texts = [setting?.dialog, setting?.heading, setting?.ticked, setting?.openedBy];
    return JSON.stringify([link, ...texts.map((text) => text?.toWellFormed())]);
  }

  // extension/page/act/code-editor.ts
  async function typeInCodeEditor(input, given, mode, confirm) {
    if (fireKeystroke(input, selectAllKey())) return null;
    const old = mode === "replace" ? "" : selectedText(input);
    const text = onItsOwnLine(given, old, mode);
    if (mode !== "replace" && !collapse(input, mode) && old.trim() !== "")
      throw notActionable("wrongKind");
    await microtasks();
    confirm();
    if (focusedElement() !== input) throw notActionable("focusLost");
    if (text !== "") firePaste(input, text);
    else if (mode === "replace") fireKeystroke(input, plainKey("Backspace"));
    await nextTask();
    const expected = old === "\n" ? [combine(old, text, mode), text] : [combine(old, text, mode)];
    if (expected.includes("")) expected.push("\n");
    return () => focusedElement() === input && expected.includes(wholeText(input, mode));
  }
  function wholeText(input, mode) {
    fireKeystroke(input, selectAllKey());
    const whole = selectedText(input);
    collapse(input, mode);
    return whole;
  }
  function onItsOwnLine(text, old, mode) {
    if (old === "" || text === "") return text;
    if (mode === "append") return old.endsWith("\n") || text.startsWith("\n") ? text : `
${text}`;
    return old.startsWith("\n") || text.endsWith("\n") ? text : `${text}
`;
  }
  function selectedText(input) {
    let text = fireCopy(input);
    if (text === "" && input instanceof HTMLTextAreaElement) {
      text = input.value.slice(input.selectionStart, input.selectionEnd);
    }
    return text.replace(/\r\n?/g, "\n");
  }
  function collapse(input, mode) {
    return !fireKeystroke(input, plainKey(mode === "prepend" ? "ArrowLeft" : "ArrowRight"));
  }

  // extension/page/act/editor.ts
  var MAX_EDITED_LINES2 = 50;
  var MAX_PASTE = 2e3;
  var BIN_MS = 1500;
  var RENDERING_TASKS = 3;
  async function typeInEditor(editor, text, mode, confirm) {
    const expected = wordsOf2(combine(contentsOf(editor), text, mode));
    const others = new Set(editorsAround(editor).filter((each) => each !== editor));
    const root = rootOf(editor);
    await (mode === "replace" ? selectAll(editor) : moveToEnd(editor, mode));
    confirm();
    if (mode === "replace" && (text === "" || URL.canParse(text))) await deleteSelection(editor);
    const rest = text && await paste(editor, text, confirm);
    const end = mode === "append" || mode === "prepend" && rest === text ? mode : null;
    if (rest !== "") insert(editor, rest, end);
    return () => {
      if (focusedElement() === editor && drawsSomeLines(editor)) {
        return wordsOf2(wholeText(editor, mode)) === expected;
      }
      if (editor.isConnected && wordsOf2(contentsOf(editor)) === expected) return true;
      const blocks = editorsAround(root).filter((each) => !others.has(each));
      return blocks.length > 0 && wordsOf2(blocks.map(contentsOf).join("\n")) === expected;
    };
  }
  async function deleteSelection(editor) {
    if (isEmpty(editor)) return;
    const isLeftToBrowser = fireKeystroke(editor, plainKey("Backspace")) && fireBeforeInput(editor, "deleteContentBackward");
    if (isLeftToBrowser && holdsSelection(editor)) edit("delete");
    await microtasks();
  }
  async function paste(editor, text, confirm) {
    const isOneBlock = [...editor.children].every(
      (child) => getComputedStyle(child).display.startsWith("inline")
    );
    if (isOneBlock && !text.includes("\n")) return text;
    const [first = "", ...rest] = isOneBlock ? [text] : piecesOf(text);
    const anchor = () => selectionAround(editor)?.anchorNode;
    const before = anchor();
    if (firePaste(editor, first)) {
      const bin = anchor();
      if (bin === before) return text;
      await until(() => anchor() !== bin, BIN_MS, editor);
      confirm();
      return rest.join("");
    }
    for (const piece of rest) {
      await microtasks();
      confirm();
      if (!holdsSelection(editor)) throw notActionable("focusLost", "unknown");
      if (piece === "\n") await pasteLineBreak(editor);
      else firePaste(editor, piece);
    }
    return "";
  }
  async function pasteLineBreak(editor) {
    const before = editor.innerHTML;
    firePaste(editor, "\n");
    await microtasks();
    for (let task = 0; task < RENDERING_TASKS && editor.innerHTML === before; task++)
      await nextTask();
    if (editor.innerHTML === before) fireBeforeInput(editor, "insertLineBreak");
  }
  function piecesOf(text) {
    const pieces = [];
    for (const line of text.split(/(?=\n)/)) {
      const last = pieces.length > 1 ? pieces.at(-1) ?? "" : "\n";
      if (line === "\n" || last === "\n" || last.length + line.length > MAX_PASTE) pieces.push(line);
      else pieces[pieces.length - 1] = last + line;
    }
    return pieces;
  }
  function insert(editor, text, end) {
    const lines = text.split("\n");
    if (lines.length > 1 && !fireBeforeInput(editor, "insertLineBreak"))
      throw notActionable("badValue");
    if (!fireBeforeInput(editor, "insertText", text)) return;
    if (!holdsSelection(editor) || end && !isAtEnd(editor, end)) {
      throw notActionable("focusLost", "unknown");
    }
    if (lines.length <= MAX_EDITED_LINES2) {
      edit("insertText", text);
      return;
    }
    const span = document.createElement("span");
    span.style.whiteSpace = "pre-wrap";
    span.textContent = text;
    edit("insertHTML", span.outerHTML);
  }
  function editorsAround(node) {
    return [...rootOf(node).querySelectorAll("[contenteditable]")].filter(isEditor);
  }
  function wordsOf2(text) {
    return text.replace(/\s+/g, " ").trim();
  }

  // extension/page/act/same-value.ts
  function meansSame(value, text) {
    if (value === text) return true;
    if (value === "" || text === "") return false;
    const typed = unformatted(text);
    if (unformatted(value) === typed) return true;
    if (/^\d+$/.test(typed) && withoutMask(value).includes(typed)) return true;
    return /^-?(?:0|[1-9]\d*)(?:\.\d+)?$/.test(typed) && numbersIn(value).includes(Number(typed));
  }
  function unformatted(text) {
    const formatting = /(?<=[\p{L}\p{N})] ?)[-/:]|,(?=\d{3}(?!\d))|[\s()\p{Sc}]/gu;
    return text.replace(formatting, "").toLowerCase();
  }
  function withoutMask(value) {
    const filled = value.replace(/[\s_()./-]*_[\s_()./-]*$/, "");
    const readings = [filled, filled.replace(/^\+\d{1,3}(?=[\s(-])/, ""), filled.replace(/^\+/, "")];
    if (/^\d+(?:\.\d+){2}[\d./-]*$/.test(filled)) readings.push(filled.replaceAll(".", ""));
    return readings.map(unformatted);
  }
  function numbersIn(value) {
    const [, sign = "", digits = ""] = new RegExp("^(-?)(?:\\p{L}{0,3}\\p{Sc}|\\p{Lu}{3})?\\s?(-?\\d[\\d.,'\u2019\\s]*?)\\s?[\\p{L}\\p{Sc}%\xB0\xB2\xB3]{0,4}$", "u").exec(
      value
    ) ?? [];
    const number = sign + digits.replace(/['’\s]/g, "");
    const readings = [];
    if (/^-?\d+(?:,\d{2,3})*(?:\.\d+)?$/.test(number) && !/,\d\d(?:\.|$)/.test(number)) {
      readings.push(Number(number.replaceAll(",", "")));
    }
    const isUnclear = /^-?\d{1,3}[.,]\d{3}$/.test(number);
    if (/^-?\d+(?:\.\d{3})*(?:,\d+)?$/.test(number) && (!isUnclear || writesDecimalComma())) {
      if (isUnclear) readings.pop();
      readings.push(Number(number.replaceAll(".", "").replace(",", ".")));
    }
    return readings;
  }
  function writesDecimalComma() {
    const language = /^[a-z]{2,3}\b/i.exec(document.documentElement.lang)?.[0] ?? "en";
    return 0.5.toLocaleString(language).includes(",");
  }

  // extension/page/act/split-fields.ts
  var MAX_DEPTH5 = 3;
  var MAX_BOX_WIDTH = 80;
  function codeBoxes(first, count) {
    const isBox2 = (box) => box instanceof HTMLInputElement && (box.maxLength === 1 || box.offsetWidth <= MAX_BOX_WIDTH) && box.type === first.type && box.form === first.form && box.maxLength === first.maxLength && (isSecretField(first) || !isSecretField(box)) && isVisible(box) && !isRedacted(box) && !isDisabled(box) && !isReadOnly(box);
    for (const group of groupsAround(first)) {
      const inputs2 = [...queryAll(group, "input:not([type=hidden i]), textarea, select")];
      if (inputs2.length === 1) continue;
      const boxes2 = inputs2.slice(inputs2.indexOf(first)).slice(0, count);
      if (boxes2.length === count) return boxes2.every(isBox2) ? boxes2 : [];
    }
    return [];
  }
  function watchChips(field, text) {
    const group = groupsAround(field).at(-1);
    if (!group || !(field instanceof HTMLInputElement)) return () => [];
    const entries = text.split(/[,;]/).map(lettersOf).filter(Boolean);
    const showing = (entry2) => [...queryAll(group, "*")].filter(
      (each) => lettersOf(each.textContent) === entry2 && isChip(each, field)
    );
    const before = new Set(queryAll(group, "*"));
    return () => {
      const left = lettersOf(field.value);
      const made = left === "" ? entries : entries.at(-1) === left ? entries.slice(0, -1) : [];
      const chips = made.map((entry2) => showing(entry2).find((each) => !before.has(each)));
      return chips.every((chip) => chip !== void 0) ? chips : [];
    };
  }
  function isChip(element, field) {
    const isEcho = (at) => matches(at, "[role=alert], [role=status], [role=listbox], [role=menu]") && !at.contains(field);
    return !closest(element, isEcho) && isVisible(element) && !isRedacted(element);
  }
  function groupsAround(field) {
    const groups = [...inclusiveAncestors(flatParent(field))].slice(0, MAX_DEPTH5);
    return groups.filter((group, level) => level === 0 || !isRootOrBody(group));
  }
  function lettersOf(text) {
    return text.replace(/[^\p{L}\p{N}]|×/gu, "").toLowerCase();
  }

  // extension/page/act/type.ts
  var LANDING_MS = 300;
  var MAX_CHIP_TEXT2 = 200;
  async function type(pinned, given, mode, observer) {
    const { element } = pinned;
    const text = given.replace(/\r\n?/g, "\n");
    checkUsable(element);
    if (isReadOnly(element)) throw notActionable("readOnly");
    if (!isTextField(element) && !isEditor(element)) throw notActionable("wrongKind");
    if (isTextField(element) && !fits(element, text, mode)) throw notActionable("badValue");
    findClickPoint(element);
    moveFocus(element);
    await microtasks();
    pinned.confirm("no");
    if (text === "" && mode !== "replace") return { value: valueOf(element) };
    const { hasLanded, shown: shown2 = () => valueOf(element) } = await enter(pinned, element, text, mode);
    await microtasks();
    const landedAtFirst = hasLanded();
    await observer.settle();
    const isGone = !element.isConnected || observer.isLeaving();
    const landed = isGone && landedAtFirst || (landedAtFirst ? hasLanded() : await until(hasLanded, LANDING_MS, element));
    if (!landed) throw notActionable("didNotLand", "yes");
    return { changed: true, value: pinned.isStillPresent() ? shown2() : null };
  }
  function fits(field, text, mode) {
    return accepts(field, combine(field.value, text, mode)) || boxesToFill(field, text, mode).length > 0;
  }
  function boxesToFill(field, text, mode) {
    const isCode = field.maxLength === 1 && mode === "replace" && /^\w{2,}$/.test(text);
    return isCode ? codeBoxes(field, text.length) : [];
  }
  async function enter(pinned, element, text, mode) {
    const confirmPage = () => {
      pinned.confirmPage();
    };
    if (drawsSomeLines(element)) {
      const hasLanded = await typeInCodeEditor(element, text, mode, confirmPage);
      if (hasLanded) return { hasLanded, shown: () => null };
      if (mode !== "replace") throw notActionable("wrongKind");
    }
    if (!isTextField(element))
      return { hasLanded: await typeInEditor(element, text, mode, confirmPage) };
    const boxes2 = boxesToFill(element, text, mode);
    if (boxes2.length === 0) return enterInField(pinned, element, text, mode);
    for (const [index, box] of boxes2.entries()) {
      moveFocus(box);
      fill(box, text.charAt(index), confirmPage);
      await microtasks();
    }
    return { hasLanded: () => spell2(boxes2, text), shown: () => null };
  }
  function enterInField(pinned, field, text, mode) {
    const whole = combine(field.value, text, mode);
    const chips = watchChips(field, whole);
    const confirm = () => {
      pinned.confirm("no");
    };
    fill(field, text, confirm, mode);
    const isDealtOut = () => field.value.length === 1 && spell2(codeBoxes(field, whole.length), whole);
    return {
      hasLanded: () => holds(field, whole) || isDealtOut() || chips().length > 0,
      shown() {
        if (holds(field, whole)) return valueOf(field);
        const made = chips();
        if (!made[0] || isSecretField(field)) return null;
        const texts = made.map((chip) => visibleText(chip, MAX_CHIP_TEXT2));
        return excerptOf(made[0], texts.join(", "), MAX_CHIP_TEXT2);
      }
    };
  }
  function spell2(boxes2, text) {
    const value = boxes2.map((box) => box.value).join("");
    return boxes2.length > 0 && value.toLowerCase() === text.toLowerCase();
  }
  function holds(field, text) {
    const { value } = field;
    if (value === text) return true;
    if (value === "" || isInput(field, "password")) return false;
    if (isInput(field, "number", "range")) return text !== "" && Number(value) === Number(text);
    if (isInput(field, "datetime-local")) return Date.parse(value) === Date.parse(text);
    return meansSame(value, text);
  }

  // extension/page/act/act.ts
  async function act(decided, action, checkPage, scriptChannel) {
    const blank = { value: null, checked: null, scroll: null };
    const pinned = decided && new PinnedElement(decided, intentOf(action), checkPage);
    if (pinned) enterSurroundings(pinned.element, decided, intentOf(action));
    const scripts = pinned && new ScriptRunner(pinned, scriptChannel);
    const observer = new ActionObserver(pinned?.element ?? focusedElement(), scripts);
    try {
      const report2 = await perform(pinned, action, observer, checkPage);
      await scripts?.finish();
      if (observer.askedForFile) throw notActionable("fileInput", "yes");
      if (decided?.effects.on.submits) observer.invalidForm.check();
      const observations = observer.observations();
      return {
        ...blank,
        ...observations,
        ...report2,
        changed: observations.changed || report2.changed === true
      };
    } catch (error) {
      const mayHaveActed = error instanceof PageFault && error.acted === "no" && observer.begun;
      throw mayHaveActed ? new PageFault(error.fault, "unknown") : error;
    } finally {
      observer.end();
      scripts?.end();
    }
  }
  function perform(pinned, action, observer, checkPage) {
    if (action.type === "scroll") return scroll(pinned, action, observer);
    if (!pinned)
      throw new PageFault({ type: "internal", message: `${action.type} needs an element` });
    switch (action.type) {
      case "click":
        return click(pinned, observer, action.gesture);
      case "hover":
        return hover(pinned, observer);
      case "type":
        if (action.mode === "replace" && isStepped(pinned.element))
          return typeByKeys(pinned, action.text, observer);
        return type(pinned, action.text, action.mode, observer);
      case "select":
        return select(pinned, action, observer);
      case "check":
        return check(pinned, action.checked, observer);
      case "key":
        return pressKey(pinned, action.key, observer);
      case "drag":
        return drag(pinned, new PinnedElement(action.to, action, checkPage), observer);
    }
  }
  function intentOf(action) {
    return action.type === "hover" || action.type === "scroll" ? { type: "point" } : action;
  }

  // extension/page/act/outline.ts
  var PULSE_MS = 1e3;
  var PULSES = 8;
  function outline(handle) {
    const element = elementOf(handle);
    const shown2 = visibleElementFor(element) ?? element;
    const frames = ["-2px", "4px", "-2px"].map((outlineOffset) => ({
      outline: "4px solid #e8590c",
      outlineOffset
    }));
    Element.prototype.scrollIntoView.call(shown2, { block: "center", behavior: "instant" });
    Element.prototype.animate.call(shown2, frames, { duration: PULSE_MS, iterations: PULSES });
    return null;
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
  function agentState() {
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
    return outsideProse("notice").some((notice) => WORDING.usageLimit.test(shortVisibleText(notice)));
  }
  function isSignedOut() {
    if (location.pathname.startsWith("/auth/") || shown("signIn").length > 0) return true;
    return [...document.querySelectorAll("button")].some(
      (button) => WORDING.signIn.test(button.textContent.trim()) && isVisible(button)
    );
  }
  function saysSomething(part) {
    return isVisible(part) && shortVisibleText(part) !== "";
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

  // extension/page/agent/report.ts
  var MAX_ANSWER = 2e5;
  function agentPage() {
    const taken = revision();
    const answer = latestAnswer();
    return {
      revision: taken,
      state: agentState(),
      answer: answer && formattedText(answer, MAX_ANSWER)
    };
  }

  // extension/page/agent/composer.ts
  async function writePrompt(editor, prompt, confirm) {
    await selectAll(editor);
    await deleteSelection(editor);
    confirm();
    await selectAll(editor);
    if (!fireBeforeInput(editor, "insertText", prompt)) return;
    if (!holdsSelection(editor)) throw notActionable("focusLost");
    const lines = prompt.split("\n");
    if (lines.length === 1) {
      edit("insertText", prompt);
      return;
    }
    const blocks = document.createDocumentFragment();
    for (const line of lines) {
      const block = blocks.appendChild(document.createElement("p"));
      block.append(line === "" ? document.createElement("br") : line);
    }
    editor.replaceChildren(blocks);
    const last = editor.lastChild ?? editor;
    selectionAround(editor)?.collapse(last, last.childNodes.length);
    fireInput(editor, "insertText", prompt);
  }

  // extension/page/agent/send.ts
  var BUTTON_MS = 5e3;
  var SENT_MS = 1e4;
  async function sendPrompt(given, checkPage) {
    const button = await compose(given.replace(/\r\n?/g, "\n"), checkPage).catch((error) => {
      throw error instanceof PageFault ? new PageFault(error.fault, "no") : error;
    });
    fire(button, new PointerEvent("click", { ...BUBBLING, view: window, detail: 1 }));
    const verdict = await until(() => {
      isSamePage(checkPage);
      const state = agentState();
      if (state === "generating" || state === "done") return "sent";
      if (state === "unknown") return messages().length > 0 && isEmptied() && "sent";
      return state !== "ready" && "refused";
    }, SENT_MS);
    if (verdict !== "sent") throw notActionable("didNotLand", "unknown");
    return {
      changed: true,
      leaving: false,
      opening: false,
      value: null,
      checked: null,
      scroll: null
    };
  }
  async function compose(prompt, checkPage) {
    const editor = composer();
    if (!editor || agentState() !== "ready") throw notActionable("wrongKind");
    if (prompt.trim() === "") throw notActionable("badValue");
    moveFocus(editor);
    await microtasks();
    checkPage();
    await writePrompt(editor, prompt, checkPage);
    await nextTask();
    await until(enabledButton, BUTTON_MS);
    checkPage();
    const button = enabledButton();
    if (!button || composer() !== editor || contentsOf(editor) !== prompt)
      throw notActionable("didNotLand");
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

  // extension/page/elements/find.ts
  var MAX_FRAME_HEIGHT = 60;
  function find(query, skip, limit) {
    const wanted = wordsOf3(query ?? "");
    const elements2 = [];
    let matched = 0;
    for (const element of descendants(document.documentElement, hasNoControls)) {
      if (!isListed(element)) continue;
      if (!mayMention(element, wanted) || !visibleElementFor(element) || !mentions(element, wanted))
        continue;
      if (matched++ < skip) continue;
      if (elements2.length === limit) return { elements: elements2, more: true };
      elements2.push(describe(element));
    }
    return { elements: elements2, more: false };
  }
  function isListed(element) {
    return isControl(element) || isStandaloneClickable(element) || Boolean(segmentsOf(element));
  }
  function hasNoControls(element) {
    if (matches(element, "input, area, map")) return false;
    if (matches(element, "textarea[aria-hidden=true][readonly]")) return true;
    return matches(element, `${NON_TEXT_ELEMENTS}, option`) || getComputedStyle(element).display === "none";
  }
  function isStandaloneClickable(element) {
    if (!hasClickHandlerHint(element)) return false;
    const groups = `[role=tablist], [role=radiogroup], [role=tabpanel],
    [role=menu]:not([aria-expanded], [aria-haspopup])`;
    if (matches(element, groups)) return false;
    const inside = matches(element, ":has(input[role=combobox], [role=slider])");
    if (inside && boxOf(element).height <= MAX_FRAME_HEIGHT) return false;
    const owner = closest(flatParent(element), (at) => isControl(at) || matches(at, "label"));
    return !owner || isEditor(owner) || matches(owner, "[role=listbox], [role=treeitem]");
  }
  var SEPARATOR = /\[label:|[\s^_~*()[\]]+/;
  function wordsOf3(query) {
    return query.split(REDACTION_LABEL).flatMap((part) => part.split(SEPARATOR)).map(compactKey).filter(Boolean);
  }
  function mayMention(element, wanted) {
    if (wanted.length === 0) return true;
    const sources = [element, ...labelsOf(element), ...idReferences(element, "aria-labelledby")];
    const texts = [
      roleOf(element),
      placeholderOf(element),
      ...["title", "value", "type"].map((name) => attributeOf(element, name) ?? ""),
      ...sources.map(searchableText),
      columnHeading(element),
      labelApartFromValue(element)
    ];
    if (includesAll(texts, wanted)) return true;
    const context = contextOf(element);
    if (context) texts.push(searchableText(context));
    const generated = [
      ...sources.flatMap(rawGeneratedText),
      ...context ? generatedIn(context) : []
    ];
    if (generated.length === 0) return context !== null && includesAll(texts, wanted);
    const pieces = generated.map(compactKey);
    const mayBeGenerated = (word) => pieces.some(
      (piece) => piece === COUNTER ? /\d/.test(word) : piece.includes(word) || word.includes(piece)
    );
    return includesAll(
      texts,
      wanted.filter((word) => !mayBeGenerated(word))
    );
  }
  var generatedIn = cachedPerNode(rawGeneratedText);
  var searchableText = cachedPerNode((element) => {
    const titled = [element, ...queryAll(element, "[title]")].slice(0, MAX_TITLES);
    const titles = titled.map((part) => attributeOf(part, "title") ?? "");
    return rawText(element, MAX_NAME_TEXT * 2) + titles.join("");
  });
  var MAX_TITLES = 100;
  function mentions(element, wanted) {
    if (wanted.length === 0) return true;
    const context = contextOf(element);
    const nearby = context ? nearbyText(context) : "";
    return includesAll([roleOf(element), shownName(element).text, nearby], wanted);
  }
  function includesAll(texts, wanted) {
    const key = compactKey(texts.join(""));
    return wanted.every((word) => key.includes(word));
  }

  // extension/page/elements/front.ts
  function isBehindModal(element) {
    if (isInert(element) || closest(element, (at) => matches(at, "[aria-hidden=true]"))) return true;
    const layers = overlayLayers();
    return layers.length > 0 && !layers.some((layer) => isWithin(element, layer)) && !isOnTop(element);
  }
  function isOutsideDialog(element) {
    const dialogs = frontDialogs();
    const isFront = (at) => dialogs.includes(at) || matches(at, "[role=menu], [role=listbox]") && floats2(at);
    return dialogs.length > 0 && closest(element, isFront) === null;
  }
  var overlayLayers = domCached(() => {
    const fixedAt = (x, y) => [...inclusiveAncestors(elementAt(x, y))].filter(
      (at) => getComputedStyle(at).position === "fixed"
    );
    const { clientWidth, clientHeight } = document.documentElement;
    const backdrop = fixedAt(1, 1).find((at) => {
      const { width, height } = boxOf(at);
      return width >= clientWidth - 1 && height >= Math.min(clientHeight, innerHeight) - 1;
    });
    return backdrop ? [backdrop, ...fixedAt(innerWidth / 2, innerHeight / 2)] : [];
  });
  var frontDialogs = domCached(
    () => [...document.querySelectorAll("dialog[open], [role=dialog], [role=alertdialog]")].filter(
      (dialog) => isVisible(dialog) && floats2(dialog) && isOnTop(dialog)
    )
  );
  function floats2(element) {
    const isOutOfFlow2 = (at) => /^(?:absolute|fixed)$/.test(getComputedStyle(at).position);
    return closest(element, isOutOfFlow2) !== null;
  }
  function isOnTop(element) {
    const { x, y, width, height } = boxOf(element);
    return isWithin(elementAt(x + width / 2, y + height / 2), element);
  }

  // extension/page/elements/name-pattern.ts
  var MAX_RAW = MAX_NAME_TEXT * 4;
  var NamePattern = class {
    #parts;
    #longest;
    constructor(name) {
      this.#parts = name.split(REDACTION_LABEL).map(matchKey);
      this.#longest = filterKey(this.#parts.reduce((a, b) => b.length > a.length ? b : a));
    }
    get isExact() {
      return this.#parts.length === 1;
    }
    /** A text of this length is too long to match. */
    get maxTextLength() {
      return this.isExact ? this.#longest.length * 3 + 16 : MAX_NAME_TEXT;
    }
    matches(text) {
      const key = matchKey(text);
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
    mayStartWith(piece) {
      const key = piece.length > MAX_RAW ? "" : filterKey(piece);
      if (key === "") return false;
      if (this.isExact) return this.#longest.startsWith(key);
      return key.includes(this.#longest) || this.#longest.includes(key);
    }
    /** Whether this piece of text could be a part of a matching name. */
    mayInclude(piece) {
      return !this.isExact || this.#longest.includes(filterKey(piece));
    }
    /** Whether this text could match once its hidden parts are removed. */
    mayOccurIn(raw) {
      const key = filterKey(raw);
      let at = 0;
      for (const character of this.#longest) {
        at = key.indexOf(character, at) + 1;
        if (at === 0) return false;
      }
      return true;
    }
  };
  function filterKey(text) {
    return compactKey(text).normalize("NFD");
  }

  // extension/page/elements/by-name.ts
  var BY_LABEL = 0;
  var BY_FIELD_NAME = 1;
  var BY_PART = 2;
  var BY_SHOWN_NAME = 2.25;
  var BY_COLUMN = 2.5;
  var UNSUITED = 6;
  var BEHIND_MODAL = 9;
  var OUTSIDE_DIALOG = 0.1;
  var NAMING_ATTRIBUTES = [
    "aria-label",
    "placeholder",
    "aria-placeholder",
    "data-placeholder",
    "title",
    "alt",
    "name"
  ];
  var HAS_NAMING_ATTRIBUTE = NAMING_ATTRIBUTES.map((name) => `[${name}]`).join();
  var INPUT_BUTTONS = "input:is([type=submit i], [type=button i], [type=reset i], [type=image i])";
  var MAX_ANCESTORS2 = 32;
  var MAX_RANKED = 200;
  function matchByName(roots, name, intent, limit) {
    const pattern = new NamePattern(name);
    const found = /* @__PURE__ */ new Map();
    let topRanked = 0;
    function* sources() {
      yield* likelySources(roots, pattern);
      const suited = [...found.values()].some(
        ({ control, rank }) => rank < UNSUITED && suitsIntent(control, intent)
      );
      if (!suited) yield* indirectSources(roots, pattern);
    }
    for (const source of sources()) {
      if (found.size >= limit && !mayBeControl(source)) continue;
      const match = matchOf(source, pattern, intent);
      if (!match || (found.get(match.control)?.rank ?? Infinity) <= match.rank) continue;
      found.set(match.control, match);
      if (match.rank === 0 && ++topRanked === limit || found.size === MAX_RANKED) break;
    }
    const all2 = [...found.values()].sort((a, b) => a.rank - b.rank);
    if (found.size === MAX_RANKED) return all2.slice(0, limit);
    const best = pattern.isExact ? all2.filter(({ rank }) => rank === all2[0]?.rank) : all2;
    const wrappers = new Set(
      best.flatMap(({ control }) => [...inclusiveAncestors(flatParent(control))])
    );
    return best.filter(({ control }) => !pattern.isExact || !wrappers.has(control)).slice(0, limit);
  }
  function* likelySources(roots, pattern) {
    const seen = /* @__PURE__ */ new Set();
    function* upFrom(start2) {
      let left = MAX_ANCESTORS2;
      for (let at = start2; at && !seen.has(at) && !isRootOrBody(at) && left-- > 0; at = flatParent(at)) {
        seen.add(at);
        const raw = rawText(at, MAX_RAW);
        if (raw.length > MAX_RAW) return;
        if (pattern.mayOccurIn(raw)) yield at;
      }
    }
    for (const root of roots) {
      const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
      for (let node = walker.nextNode(); node; node = walker.nextNode()) {
        if (pattern.mayStartWith(node.data)) yield* upFrom(flatParent(node));
      }
      for (const element of root.querySelectorAll(HAS_NAMING_ATTRIBUTE)) {
        if (NAMING_ATTRIBUTES.some((name) => pattern.mayStartWith(attributeOf(element, name) ?? ""))) {
          yield element;
          yield* upFrom(flatParent(element));
        }
      }
      yield* root.querySelectorAll(INPUT_BUTTONS);
      for (const element of root.querySelectorAll("[aria-labelledby]")) {
        const labels2 = idReferences(element, "aria-labelledby");
        if (pattern.mayOccurIn(labels2.map((label) => rawText(label, MAX_RAW)).join("")))
          yield element;
      }
    }
  }
  function* indirectSources(roots, pattern) {
    for (const root of roots) {
      for (const element of root.querySelectorAll(MAY_BE_NAMED)) {
        const isDrawn = rawGeneratedText(element).some(
          (piece) => piece === COUNTER || pattern.mayInclude(piece)
        );
        if (isDrawn || pattern.matches(columnHeading(element))) yield element;
      }
    }
  }
  var MAY_BE_NAMED = `${FIELD}, a, button, label, summary, [onclick], [tabindex], [role=button],
  [role=link], [role=tab], [role^=menuitem], [role=option]`;
  function matchOf(source, pattern, intent) {
    if (isRedacted(source)) return null;
    const control = controlFor(source, intent);
    if (!visibleElementFor(control)) return null;
    for (const [how, text, on] of namesOf2(control, source, pattern)) {
      if (!pattern.matches(text)) continue;
      const fit = suitsIntent(control, intent) ? 0 : isClickable(control) ? 1 : 2;
      const depth = isBehindModal(control) ? BEHIND_MODAL : isOutsideDialog(control) ? OUTSIDE_DIALOG : 0;
      const rank = depth + fitRank(fit, how, intent);
      return { control, text, source: on, rank };
    }
    return null;
  }
  function fitRank(fit, how, intent) {
    if (intent.type !== "click" && intent.type !== "point") return fit * 3 + how;
    return fit === 2 || how === BY_COLUMN ? UNSUITED + how : how * 2 + fit;
  }
  function* namesOf2(control, source, pattern) {
    yield [BY_LABEL, cleanPageText(attributeOf(control, "aria-label")), control];
    if (isClickable(control)) {
      yield [BY_LABEL, fullName(control).text, control];
      const labels2 = labelsOf(control).filter((label) => !isRedacted(label));
      for (const label of visibleLabels(control, labels2)) yield [BY_LABEL, label, control];
      yield [BY_LABEL, placeholderOf(control), control];
      yield [BY_LABEL, labelApartFromValue(control), control];
      yield [BY_FIELD_NAME, cleanPageText(attributeOf(control, "title")), control];
    } else {
      yield [BY_PART, explicitName(control)?.text ?? "", control];
    }
    if (matches(control, "input, select, textarea, button")) {
      yield [BY_FIELD_NAME, cleanPageText(attributeOf(control, "name")), control];
    }
    if (source !== control || !acceptsText(control)) yield* partNames(source, pattern);
    const { text } = shownName(control);
    yield [text === columnHeading(control) ? BY_COLUMN : BY_SHOWN_NAME, text, control];
  }
  function* partNames(source, pattern) {
    if (visibleElementFor(source) !== source) return;
    const text = visibleText(source, pattern.maxTextLength);
    if (text.length < pattern.maxTextLength) yield [BY_PART, collapseWhitespace(text), source];
    yield [
      BY_PART,
      cleanPageText(attributeOf(source, "aria-label") ?? attributeOf(source, "alt")),
      source
    ];
    yield [BY_PART, placeholderOf(source), source];
  }
  function mayBeControl(source) {
    return closest(source, (at) => isControl(at) || matches(at, "label")) !== null || hasClickHandlerHint(source);
  }

  // extension/page/elements/by-selector.ts
  function* matchBySelector(roots, selector) {
    const subjects = selector.alternatives.flatMap((steps) => steps.at(-1)?.css ?? []).join();
    const tree = new VisibleTree();
    const alternatives = selector.alternatives.map((steps) => new ComplexSelector(steps, tree));
    for (const root of roots) {
      for (const element of root.querySelectorAll(subjects)) {
        if (alternatives.some((complex) => complex.matchesAt(element)) && visibleElementFor(element))
          yield element;
      }
    }
  }
  var ComplexSelector = class {
    constructor(steps, tree) {
      this.steps = steps;
      this.tree = tree;
      this.#known = steps.map(() => /* @__PURE__ */ new Map());
    }
    steps;
    tree;
    #known;
    matchesAt(element, index = this.steps.length - 1) {
      const step = this.steps[index];
      if (!step || !matches(element, step.css)) return false;
      let holds2 = this.#known[index]?.get(element);
      if (holds2 === void 0) {
        holds2 = this.#follows(element, step, index) && this.tree.has(element) && step.positions.every((position) => this.tree.isAtPosition(element, position));
        this.#known[index]?.set(element, holds2);
      }
      return holds2;
    }
    #follows(element, { combinator }, index) {
      if (index === 0) return true;
      const upward = combinator === "child" || combinator === "descendant";
      const nearestOnly = combinator === "child" || combinator === "nextSibling";
      const next = (from) => upward ? parentOf(from) : this.tree.before(from);
      for (let other = next(element); other; other = nearestOnly ? null : next(other)) {
        if (this.matchesAt(other, index - 1)) return true;
      }
      return false;
    }
  };
  var VisibleTree = class {
    #present = /* @__PURE__ */ new Map();
    /**
     * Whether selectors can see the element. A wrapper with no box counts if it has visible content.
     */
    has(element) {
      let present = this.#present.get(element);
      if (present === void 0) {
        present = visibleElementFor(element) !== null || showsContent(element);
        this.#present.set(element, present);
      }
      return present;
    }
    before(element) {
      return this.#sibling(element, "previousElementSibling");
    }
    isAtPosition(element, position) {
      const { a, b } = position;
      const nth = this.#indexOf(element, position);
      return a === 0 ? nth === b : (nth - b) % a === 0 && (nth - b) / a >= 0;
    }
    #indexes = /* @__PURE__ */ new Map();
    /**
     * The index among visible siblings, from 1. Caches the siblings' too, so a long list is walked
     * once.
     */
    #indexOf(element, { ofType, fromEnd }) {
      const type2 = ofType ? nativeProperty(element, "localName") : "";
      const series = `${String(fromEnd)} ${type2}`;
      const indexes = this.#indexes.get(series) ?? /* @__PURE__ */ new Map();
      this.#indexes.set(series, indexes);
      const side = fromEnd ? "nextElementSibling" : "previousElementSibling";
      const passed = [];
      let at = element;
      for (; at && !indexes.has(at); at = this.#sibling(at, side)) {
        if (!ofType || nativeProperty(at, "localName") === type2) passed.push(at);
      }
      let nth = (at && indexes.get(at)) ?? 0;
      for (const sibling of passed.reverse()) indexes.set(sibling, ++nth);
      return nth;
    }
    #sibling(element, side) {
      let sibling = nativeProperty(element, side);
      while (sibling && !this.has(sibling)) sibling = nativeProperty(sibling, side);
      return sibling;
    }
  };
  function parentOf(element) {
    const parent = nativeProperty(element, "parentNode");
    return parent instanceof ShadowRoot ? parent.host : parent instanceof Element ? parent : null;
  }
  function showsContent(wrapper) {
    const absent = (at) => isRedacted(at) || getComputedStyle(at).display === "none";
    if (absent(wrapper)) return false;
    for (const inner of descendants(wrapper, absent)) if (isVisible(inner)) return true;
    return false;
  }

  // extension/page/elements/concealed.ts
  var MAX_CONTROLS2 = 20;
  var MAX_SURROUNDING_TEXT = 2e4;
  var CONTEXT_LENGTH2 = 200;
  var REVEALING = /^(?:display|visibility|opacity|left|right|top|bottom|transform|scale|clip|clip-path|(?:max-)?(?:height|width))$/;
  function findConcealed(roots, name) {
    const pattern = new NamePattern(name);
    if (!pattern.isExact) return void 0;
    const tried = /* @__PURE__ */ new Set();
    for (const source of likelySources(roots, pattern)) {
      const control = controlAround(source);
      if (!control || tried.has(control) || isRedacted(source) || isRedacted(control)) continue;
      const { text } = fullName(control);
      if (visibleElementFor(control) || !pattern.matches(text)) continue;
      if (tried.add(control).size > MAX_CONTROLS2) break;
      const hidden = hiddenAncestors(control);
      const opener = hidden.flatMap(openersOf).find(isOffered);
      const by = opener ?? hoverTargets(hidden).find(isOffered);
      if (by) return { matched: inContext(text, control, hidden), by: describe(by), hover: !opener };
    }
    return void 0;
  }
  function isOffered(element) {
    return !isRootOrBody(element) && visibleElementFor(element) !== null;
  }
  function hiddenAncestors(control) {
    const chain = [...inclusiveAncestors(control)];
    return chain.slice(0, Math.max(1, chain.findIndex(isVisible)));
  }
  function openersOf(hidden) {
    const id = CSS.escape(attributeOf(hidden, "id") ?? "");
    const references = ["aria-controls", "aria-owns", "popovertarget", "commandfor"];
    const selector = references.map((name) => `[${name}~="${id}"]`).join();
    const parent = Reflect.get(Node.prototype, "parentElement", hidden);
    const previous = Reflect.get(Element.prototype, "previousElementSibling", hidden);
    const closed = "[aria-expanded=false], [aria-haspopup]:not([aria-haspopup=false], [aria-expanded])";
    return [
      parent?.matches("details:not([open])") ? parent.querySelector(":scope > summary") : null,
      ...rootOf(hidden).querySelectorAll(selector),
      ...matches(hidden, "[role=tabpanel], [role=menu]") ? idReferences(hidden, "aria-labelledby") : [],
      ...[previous, parent].filter((near) => near && matches(near, closed))
    ].filter((opener) => opener !== null);
  }
  function hoverTargets(hidden) {
    const rules2 = [...new Set(hidden.map(rootOf))].flatMap(hoverRules);
    return rules2.filter(({ style }) => [...style].some((property) => REVEALING.test(property))).flatMap(({ selector }) => splitList(selector)).flatMap((selector) => {
      const [, hovered2, rest] = /^(.+?):hover(.*)$/.exec(selector) ?? [];
      const shown2 = hidden.find((at) => hovered2 && matchesForgivingly(at, `${hovered2}${rest}`));
      if (!hovered2 || !shown2) return [];
      const near = [...inclusiveAncestors(shown2)].flatMap((at) => [
        .../[+~]/.test(rest ?? "") ? [Reflect.get(Element.prototype, "previousElementSibling", at)] : [],
        at
      ]);
      return near.find((at) => at && matchesForgivingly(at, hovered2) && isVisible(at)) ?? [];
    });
  }
  function matchesForgivingly(element, selector) {
    return matches(element, `:is(${selector})`);
  }
  function inContext(text, control, hidden) {
    const box = closest(control, (at) => !hidden.includes(at)) ?? control;
    const place = "\uFDEF";
    const rewrite = (element, inner) => element === control ? place : isRedacted(element) ? REDACTED : ` ${inner} `;
    const all2 = rawText(box, MAX_SURROUNDING_TEXT, NON_TEXT_ELEMENTS, rewrite);
    const [before = "", after = ""] = all2.split(place).map(cleanPageText);
    return {
      before: `${before} `.slice(-CONTEXT_LENGTH2),
      text,
      after: ` ${after}`.slice(0, CONTEXT_LENGTH2)
    };
  }

  // extension/page/elements/resolve.ts
  var MAX_CANDIDATES = 20;
  function resolve(target, intent) {
    const candidate = (element, match) => {
      const info = describe(element);
      const matched = match ? matchedText(match, info.name) : null;
      const touched = touchedText(element, intent);
      return { element: info, matched, touched, effects: effectsInSetting(element, intent) };
    };
    const resolved = { byName: [], bySelector: [] };
    switch (target.type) {
      case "handle": {
        const element = elementOf(target.handle);
        if (!visibleElementFor(element) && element !== focusedElement()) {
          throw new PageFault({ type: "notActionable", reason: "hidden", by: null });
        }
        return { ...resolved, byName: [candidate(element)] };
      }
      case "focused": {
        const element = focusedElement();
        const elsewhere = matches(element, "iframe, frame, object, embed") || isRedacted(element);
        return elsewhere ? resolved : { ...resolved, byName: [candidate(element)] };
      }
      case "text": {
        const roots = allRoots();
        const named = matchByName(roots, target.name, intent, MAX_CANDIDATES);
        const selected = target.selector ? selectedControls(roots, target.selector, intent) : [];
        return {
          ...resolved,
          byName: named.map((match) => candidate(match.control, match)),
          bySelector: selected.map((control) => candidate(control)),
          concealed: named.length === 0 ? findConcealed(roots, target.name) : void 0
        };
      }
    }
  }
  function matchedText({ control, source, text }, name) {
    return source === control && text === name.text ? name : excerptOf(source, text, MAX_NAME_TEXT);
  }
  function selectedControls(roots, selector, intent) {
    const controls = /* @__PURE__ */ new Set();
    for (const element of matchBySelector(roots, selector)) {
      if (controls.add(controlFor(element, intent)).size === MAX_CANDIDATES) break;
    }
    return [...controls];
  }

  // extension/page/read/controls.ts
  var MAX_CONTROLS3 = 1e4;
  var MAX_NAME = 80;
  var LABEL_REACH = 120;
  var MAX_COMPARED = 1e3;
  var CLICKED = new Set(
    "link button generic menuitem option tab treeitem listitem cell gridcell row".split(" ")
  );
  var BRACKETED = /* @__PURE__ */ new Set(["textbox", "searchbox", "checkbox"]);
  var Controls = class {
    constructor(out) {
      this.out = out;
    }
    out;
    found = [];
    /** How many characters of the text belong to the controls that were found. */
    claimed = 0;
    open(element) {
      const control = this.found.length < MAX_CONTROLS3 ? controlShownBy(element) : null;
      if (!control) return null;
      const [start2, count, claimed] = [this.out.text.length, this.found.length, this.claimed];
      return (stopped) => {
        if (stopped || !visibleElementFor(control)) return;
        const own = compactKey(unmarked(this.out.text.slice(start2, start2 + MAX_COMPARED)));
        const hasOwnWords = own.length > this.claimed - claimed || this.out.text.length > start2 + MAX_COMPARED;
        this.claimed = claimed + own.length;
        if (this.found.length > count && !hasOwnWords && CLICKED.has(roleOf(control))) return;
        this.add(control, start2, own);
      };
    }
    /** A hidden field can be the real input of something that is drawn. */
    skip(element) {
      if (matches(element, "input, select, textarea")) this.open(element)?.(false);
    }
    add(element, start2, own) {
      const { text } = this.out;
      const [role, name] = [roleOf(element), shownName(element)];
      const isNamed = this.says(element, start2, own, withoutColon(compactKey(name.text)));
      const followsRef = this.found.at(-1)?.end === text.length;
      const isWorded = isNamed ? !followsRef : name.text !== "";
      const isBracketed = own.startsWith("[") && matches(element, "input, textarea");
      const isPlain = CLICKED.has(role) && isWorded || BRACKETED.has(role) && isBracketed;
      this.found.push({
        end: text.length,
        handle: handleOf(element),
        role: isPlain ? null : role,
        name: isNamed ? null : excerptOf(element, name.text, Math.min(name.shown, MAX_NAME))
      });
    }
    /** Whether the control's own text, or a label right before it, already names it. */
    says(element, start2, own, name) {
      if (checkedState(element) !== null) return own.includes(name);
      if (CLICKED.has(roleOf(element)) || !matches(element, FIELD)) return own !== "";
      const before = this.out.text.slice(Math.max(0, start2 - LABEL_REACH), start2);
      return withoutColon(compactKey(unmarked(before))).endsWith(name) || own === `[placeholder:${name}]`;
    }
  };
  function controlShownBy(element) {
    const labelled = tagOf(element) === "label" ? element.control : null;
    if (labelled && markedLabelOf(labelled) === element) return labelled;
    return isListed(element) && !markedLabelOf(element) ? element : null;
  }
  function withoutColon(key) {
    return key.replace(/[:*]{1,3}$/, "");
  }

  // extension/page/read/layout.ts
  function layout() {
    const slots = [];
    const deadline = performance.now() + SEARCH_MS2;
    const roots = [document];
    for (let root = roots.pop(); root; root = roots.pop()) {
      const elements2 = root.querySelectorAll(FRAMES_AND_HOSTS);
      for (let index = 0; index < elements2.length && slots.length < MAX_SLOTS2; index++) {
        const element = elements2[index];
        const tag = tagOf(element);
        if (FRAME_TAGS.has(tag)) {
          const slot = slotOf(element, isRedacted(element) ? null : renderStateOf(element), 0);
          if (slot) slots.push(slot);
        } else if (index % 256 !== 0 || performance.now() < deadline) {
          const shadow = shadowRootOf(element, tag);
          if (shadow) roots.push(shadow);
        } else {
          break;
        }
      }
    }
    return {
      place: ownFrameIndex(),
      slots,
      unplaced: slots.filter(({ place }) => place === null).length
    };
  }
  function childlessLayout() {
    return { place: ownFrameIndex(), slots: [], unplaced: 0 };
  }
  function layoutOfRead(slots) {
    if (!slots.some(({ place, visible }) => place === null && visible)) {
      return { place: ownFrameIndex(), slots, unplaced: 0 };
    }
    const isHiddenUnplaced = ({ place, visible }) => place === null && !visible;
    const whole = layout();
    return {
      ...whole,
      slots: [
        ...slots.filter((slot) => !isHiddenUnplaced(slot)),
        ...whole.slots.filter(isHiddenUnplaced)
      ]
    };
  }
  function ownFrameIndex() {
    if (window.parent === window) return null;
    for (let index = 0; index < window.parent.length; index++) {
      if (window.parent[index] === window) return index;
    }
    return null;
  }
  var FRAMES_AND_HOSTS = ":not(td, tr, a, li, button, code, path, svg, img, b, i, br, input, option)";
  var SEARCH_MS2 = 1e3;

  // extension/page/read/links.ts
  var MAX_LINKS = 2e4;
  var MAX_HREF = 2e4;
  var MAX_HREFS = 4e6;
  var Links = class {
    found = [];
    size = 0;
    open({ element, tag }, { out }) {
      if (tag !== "a" || this.found.length >= MAX_LINKS || this.size > MAX_HREFS) return null;
      const href = linkUrl(element);
      if (href === "" || href.length > MAX_HREF || href.startsWith("javascript:") || matchesSelectorRule(element))
        return null;
      const span = out.open();
      const { pieces } = out;
      return (stopped) => {
        out.close(span);
        const empty = out.pieces === pieces;
        if (empty && (stopped || !isVisible(element))) return;
        const label = empty ? nameOf(element) : null;
        this.size += href.length;
        this.found.push({ start: empty ? span.end : span.start, end: span.end, href, label });
      };
    }
  };
  function linkUrl(element) {
    if (element instanceof HTMLAnchorElement) return stripMarks(element.href);
    if (!(element instanceof SVGAElement) || element.href.baseVal === "") return "";
    try {
      return new URL(element.href.baseVal, element.baseURI).href;
    } catch {
      return "";
    }
  }

  // extension/page/read/pdf.ts
  var FETCH_MS = 12e4;
  var HEADER_BYTES = 1024;
  var download;
  function showsPdf() {
    return ["application/pdf", "text/pdf"].includes(document.contentType);
  }
  function isPdfRedacted() {
    return showsPdf() && [...document.querySelectorAll("body, body > embed")].some(isRedacted);
  }
  function refuseActionOnPdf() {
    if (showsPdf()) throw new PageFault({ type: "notActionable", reason: "pdf", by: null });
  }
  async function pdfChunk(offset) {
    const [url = ""] = location.href.split("#");
    if (!showsPdf()) throw new PageFault({ type: "moved" });
    if (download?.url !== url) download = start(url);
    const { result } = download;
    if (result === void 0) return { type: "pending" };
    if (typeof result === "string") return { type: "failed", reason: result };
    const end = offset + PDF_CHUNK_BYTES;
    return {
      type: "data",
      base64: await base64Of(result.slice(offset, end)),
      last: end >= result.size
    };
  }
  function start(url) {
    const started = { url };
    const abort = new AbortController();
    void fetchFile(url, AbortSignal.any([abort.signal, AbortSignal.timeout(FETCH_MS)])).catch(() => url.startsWith("blob:") ? "revoked" : "network").then((result) => {
      started.result = result;
      abort.abort();
    });
    return started;
  }
  async function fetchFile(url, signal) {
    const response = await fetch(url, {
      cache: "force-cache",
      credentials: "same-origin",
      mode: "same-origin",
      redirect: "manual",
      signal
    });
    if (!response.ok || !response.body) return "notServedAgain";
    if (Number(response.headers.get("content-length")) > MAX_PDF_BYTES) return "tooLarge";
    const parts = [];
    const reader = response.body.getReader();
    let size = 0;
    for (let part = await reader.read(); !part.done; part = await reader.read()) {
      size += part.value.length;
      if (size > MAX_PDF_BYTES) return "tooLarge";
      parts.push(part.value);
    }
    const file = new Blob(parts);
    const isPdf = /^(?:application|text)\/pdf\b/i.test(response.headers.get("content-type") ?? "") || (await file.slice(0, HEADER_BYTES).text()).includes("%PDF-");
    return isPdf ? file : "notServedAgain";
  }
  function base64Of(blob) {
    return new Promise((resolve2, reject) => {
      const reader = new FileReader();
      reader.onload = () => {
        resolve2(reader.result.split(",")[1] ?? "");
      };
      reader.onerror = reject;
      reader.readAsDataURL(blob);
    });
  }

  // extension/page/read/content.ts
  function read(inquiry) {
    const { budget, timeMs } = inquiry;
    const current = revision();
    const links = new Links();
    const target = inquiry.target && elementIn(inquiry.target);
    let targetSpan = null;
    const openTarget = () => {
      const start2 = walker.out.text.length;
      return () => targetSpan = [start2, walker.out.text.length];
    };
    const onElement = (state) => {
      const steps = [
        inquiry.links && links.open(state, walker),
        inquiry.controls && controls.open(state.element),
        state.element === target && openTarget()
      ].filter((step) => typeof step === "function");
      if (steps.length === 0) return null;
      return (stopped) => {
        for (const step of steps) step(stopped);
      };
    };
    const walker = new TextWalker({
      budget,
      formatted: true,
      marks: "all",
      once: true,
      timeMs,
      onElement: inquiry.links || inquiry.controls || target ? onElement : void 0,
      onHidden: (element) => {
        if (inquiry.controls) controls.skip(element);
      }
    });
    const controls = new Controls(walker.out);
    const root = document.documentElement;
    const finished = !root || walker.within(root);
    const whole = isPdfRedacted() ? REDACTED : walker.out.text;
    const text = truncate(whole, budget + 1 + SLACK2);
    const complete = finished && text.length === whole.length;
    const clamp = (spans) => spans.filter(({ start: start2 }) => start2 <= text.length).map((span) => ({ ...span, end: Math.min(span.end, text.length) }));
    return {
      revision: current,
      layout: layoutOfRead(walker.slots.filter(({ at }) => at <= text.length)),
      language: stripMarks(truncate((root && attributeOf(root, "lang")) ?? "", MAX_LANGUAGE)),
      description: description(),
      text,
      complete,
      estimate: complete ? text.length : estimate(text.length, walker.lastElement),
      headings: clamp(walker.markdown.headings),
      links: clamp(links.found),
      controls: controls.found.filter(({ end }) => end <= text.length),
      target: targetSpan,
      hidden: walker.hidden,
      sparse: complete ? sparse(text) : null,
      omitted: [...walker.omitted]
    };
  }
  var SLACK2 = 1e3;
  var MAX_LANGUAGE = 100;
  var MAX_DESCRIPTION = 5e3;
  var LITTLE_TEXT = 200;
  function description() {
    const meta = metaOf('[name="description" i]') ?? metaOf('[property="og:description"]');
    if (!meta) return "";
    return isRedacted(meta) ? REDACTED : stripMarks(truncate(meta.getAttribute("content") ?? "", MAX_DESCRIPTION));
  }
  function estimate(length, lastElement) {
    const height = document.scrollingElement?.scrollHeight ?? 0;
    const depth = lastElement ? boxOf(lastElement).top + scrollY : 0;
    const guess = depth > 0 && depth < height ? length * height / depth : length * 2;
    return Math.min(Math.max(Math.round(guess), length + 1), 2 ** 31);
  }
  function sparse(text) {
    const type2 = document.contentType;
    if (showsPdf()) return isPdfRedacted() ? null : "pdf";
    if (/^(?:image|video|audio)\//.test(type2) && type2 !== "image/svg+xml") return "media";
    if (document.readyState === "loading") return "loading";
    if (text.length < LITTLE_TEXT * 10 && fillsView("canvas")) return "canvas";
    if (text.length >= LITTLE_TEXT) return null;
    if (fillsView("video, img")) return "media";
    return document.readyState === "complete" ? null : "loading";
  }
  function fillsView(selector) {
    const view = viewportRect();
    return [...document.querySelectorAll(selector)].slice(0, 100).some(
      (element) => overlaps(boxOf(element), view, view.right * 0.4, view.bottom * 0.4) && isVisible(element)
    );
  }

  // extension/page/main.ts
  var LONE_SURROGATE = /\\ud[89a-f]/;
  var mount = globalThis[Symbol.for(MOUNT)];
  if (mount) mount.run ??= run;
  async function run(json) {
    const task = JSON.parse(json);
    let acted = "no";
    try {
      checkPin(task.pin, task.startBy, acted);
      applyFallbackSize();
      beginCommand(task.pin.hide);
      if (task.job.type === "act") acted = "unknown";
      return encode({ value: await perform2(task) });
    } catch (error) {
      return encode({ failure: failureOf(error, acted) });
    }
  }
  function checkPin(pin, deadline, acted) {
    if (mount?.document !== pin.document) throw new PageFault({ type: "moved" }, acted);
    const origin = isSandboxed() ? sourceOrigin(pin) : self.origin;
    if (origin === "null") throw new PageFault({ type: "opaque" }, acted);
    if (origin !== pin.origin || !showsUrl(pin.url)) {
      throw new PageFault({ type: "moved" }, acted);
    }
    if (Date.now() > deadline) throw new PageFault({ type: "expired" }, acted);
  }
  function sourceOrigin(pin) {
    return pin.url.startsWith("about:srcdoc") ? pin.origin : location.origin;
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
        return timed(() => inquire(job.inquiry, pin));
      case "act": {
        if (isSandboxed()) throw new PageFault({ type: "opaque" });
        refuseActionOnPdf();
        const checkPage = () => {
          beginCommand(pin.hide);
          checkPin(pin, finishBy, "unknown");
        };
        const { action, element, scriptChannel } = job;
        const outcome = action.type === "sendPrompt" ? sendPrompt(action.prompt, checkPage) : act(element, action, checkPage, scriptChannel);
        return outcome.then(withClosing);
      }
      case "traverse":
        history.go(job.delta);
        return history.length > 1;
      case "outline":
        return outline(job.handle);
      case "paint":
        return painted();
    }
  }
  function timed(answer) {
    const start2 = performance.now();
    const reply = answer();
    if (reply.layout) reply.layout.busyMs = Math.round(performance.now() - start2);
    return reply;
  }
  function inquire(inquiry, { childless }) {
    const layoutOf2 = childless && window.length === 0 ? childlessLayout : layout;
    switch (inquiry.type) {
      case "read":
        return read(inquiry);
      case "changed":
        return changed(inquiry.revision, inquiry.waitMs);
      case "find":
        return {
          ...find(inquiry.query, inquiry.skip, inquiry.limit),
          layout: layoutOf2()
        };
      case "resolve":
        if (window === top) refuseActionOnPdf();
        return { ...resolve(inquiry.target, inquiry.intent), layout: layoutOf2() };
      case "preview":
        return previewOf(elementOf(inquiry.handle), inquiry.intent);
      case "layout":
        return layout();
      case "agent":
        return agentPage();
      case "pdf":
        return pdfChunk(inquiry.offset);
    }
  }
  function withClosing(outcome) {
    return { ...outcome, leaving: outcome.leaving || window.closed };
  }
  async function painted() {
    if (document.visibilityState === "visible") {
      await new Promise(requestAnimationFrame);
      await new Promise(requestAnimationFrame);
    }
    return showsPdf();
  }
  function failureOf(error, acted) {
    if (!(error instanceof PageFault)) {
      return { fault: { type: "internal", message: String(error).slice(0, 500) }, acted };
    }
    const { fault } = error;
    const needsActivation = fault.type === "notActionable" && fault.reason === "hidden" && hasZeroViewport();
    return {
      fault: needsActivation ? { type: "unavailable", reason: "background" } : fault,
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
