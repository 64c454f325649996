// A read gives the state that a person sees.
import { readingFixture } from "./support/reading.mjs";

const page = readingFixture();
const DRAWN = "display:inline-block;width:30px;height:16px;background:#36c";

page.reads({
  "selected, current and pressed controls": [
    `<p><span role=tab aria-selected=true>One</span> <span role=tab aria-selected=false>Two</span>
    <p><a href=/ aria-current=page>Home</a> <a href=/ aria-current=false>Help</a><p><button aria-pressed=true>B</button>`,
    "One [selected] Two\nHome [current] Help\nB [pressed]",
  ],
  "expanded and collapsed ones, on their first line": [
    `<ul role=tree><li aria-expanded=true>src<ul><li aria-expanded=false>lib</ul></ul><details><summary>More</summary>x</details>`,
    "- src [expanded]\n  - lib [collapsed]\nMore [collapsed]",
  ],
  "invalid and disabled ones": [
    `<p><input value=a aria-invalid=true><p><fieldset disabled><button>Go</button></fieldset><p><a aria-disabled=true>Next</a>`,
    "[a] [invalid]\nGo [disabled]\nNext [disabled]",
  ],
  "no state of what is hidden": [
    `a <button disabled hidden>x</button><span aria-selected=true style="color:#fff">x</span><span role=switch aria-checked=true style="${DRAWN};opacity:0"></span>
    <input type=checkbox checked hidden><label hidden><input type=radio>x</label><b class=private aria-current=true>b</b>`,
    "a [REDACTED:custom]",
  ],
  "switches and radio buttons that the page draws": [
    `<p><span role=switch aria-checked=true style="${DRAWN}"></span> Wi-Fi<p role=checkbox aria-checked=mixed>All
    <p><label><input type=radio checked style="position:absolute;opacity:0"><i style="${DRAWN}"></i>Post</label>
    <p><input id=c type=checkbox hidden><label for=c>Gift</label>
    <p><span style="${DRAWN}"><input type=checkbox checked style="opacity:0;margin:0"></span> Dark`,
    "[x] Wi-Fi\n[-] All\n[x] Post\n[ ] Gift\n[x] Dark",
  ],
  "one box for a drawn checkbox around a native one": [
    "<div role=checkbox aria-checked=true><input type=checkbox checked> Keep</div>",
    "[x] Keep",
  ],
  "a box's mark on the first line of its label, wherever the box is": [
    `<div><label style="display:flex"><span><input type=checkbox checked style="position:absolute;opacity:0"><i style="${DRAWN}"></i></span><span>Sour</span></label></div>
    <label style="display:flex"><div><h4>Post</h4><p>Three days</p></div><div><input type=radio name=r></div></label>
    <label style="display:flex"><div><p>Courier<p>One day</p></div><div><input type=radio name=r checked></div></label>
    <div><div><input id=g type=checkbox disabled></div><div><label for=g>Gift</label></div></div>
    <div><label><div>Alerts</div><button role=switch aria-checked=true style="${DRAWN}"></button></label></div>`,
    "[x] Sour\n\n#### [ ] Post\nThree days\n[x] Courier\nOne day\n[ ] Gift [disabled]\n[x] Alerts",
  ],
  "a box's mark in its own cell, beside plain text, and in a label without words": [
    `<table><tr><td><label for=a>Mail</label><td><input id=a type=checkbox checked></table>
    <div style="display:flex"><input type=checkbox><div>Milk</div></div><p><label><input type=checkbox checked></label>`,
    "| Mail | [x] |\n[ ] Milk\n[x]",
  ],
  "bold that ends with each line": [
    `<ul><li style="font-weight:700"><div>Inbox</div><ul><li>Work<li>Home</ul><li>Sent</ul>`,
    "- **Inbox**\n  - **Work**\n  - **Home**\n- Sent",
  ],
  "bold where it tells a row from its siblings": [
    `<table><tr style="font-weight:700" aria-selected=true><td>Eva<td>Rent<tr><td>Tom<td>Keys<tr><td>Ida<td><b>Trip</b></table>`,
    "| **Eva [selected] | Rent** |\n| Tom | Keys |\n| Ida | **Trip** |",
  ],
  "bold in rows that are plain boxes": [
    `<div class="mail new"><span>Eva</span> <span style="font-weight:600">Rent</span></div><div class=mail><span>Tom</span> <span>Keys</span></div>`,
    "Eva **Rent**\nTom Keys",
  ],
  "no bold for a column, a heading or prose": [
    "<table><tr><th>Who<th>What<tr><td><b>Eva</b><td>Rent<tr><td><b>Tom</b><td>Keys</table><ul><li>a <b>b</b><li>c</ul>",
    "| Who | What |\n| Eva | Rent |\n| Tom | Keys |\n- a b\n- c",
  ],
});
