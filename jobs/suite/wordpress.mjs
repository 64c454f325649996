import { checkAnswer, checkState, jobsOn } from "../support/job.mjs";
import { button, checkbox, field, link } from "../support/tab.mjs";
import { isTicked, lineWith, tableCell } from "../support/text.mjs";

const { reading, acting } = jobsOn("wordpress");

/** @type {import("../apps/wordpress.mjs").Post[]} */
const POSTS = [
  { title: "Compost basics", tags: ["soil"] },
  { title: "Frost warning", tags: ["weather"], status: "draft" },
  { title: "Seed swap", tags: ["events"] },
];

/** @param {{posts: () => Promise<{status: string}[]>}} blog */
const statuses = (blog) => async () => (await blog.posts()).map(({ status }) => status);

export default [
  reading("Say which tag each post has", async ({ wordpress, open }) => {
    const blog = await wordpress.blog(POSTS);
    const text = await (await open(blog.admin("edit.php"))).read();
    const truth = await blog.posts();
    const read = truth.map(({ title }) => [tableCell(text, title, "Tags")]);
    checkAnswer(
      "tags",
      read,
      truth.map(({ tags }) => tags),
    );
  }),

  reading("Say which comment settings are on, in German", async ({ wordpress, open }) => {
    const blog = await wordpress.blog([], { locale: "de_DE" });
    const text = await (await open(blog.admin("options-discussion.php"))).read();
    const settings = {
      thread_comments: "Verschachtelte Kommentare",
      comment_registration: "registriert und angemeldet",
      comment_moderation: "manuell bestätigt",
    };
    for (const [option, words] of Object.entries(settings)) {
      const isOn = isTicked(lineWith(text, words));
      checkAnswer(option, isOn, (await blog.option(option)) === "1");
    }
  }),

  acting("Write, tag and publish a post", { deeds: 1 }, async ({ wordpress, open }) => {
    const blog = await wordpress.blog([]);
    const tab = await open(blog.admin("edit.php"));
    await tab.click(link("Add New"));
    await tab.waitFor({ control: "Add title" });
    await tab.type(field("Add title"), "First harvest");
    await tab.click("Add default block");
    await tab.type({ name: "Empty block" }, "The beans are in.");
    await tab.click(button("Post"));
    await tab.click(button("Tags"));
    await tab.waitFor({ control: "Add New Tag" });
    await tab.type({ name: "Add New Tag" }, "beans");
    await tab.press("Enter");
    await tab.waitFor({ control: "Remove Tag" });
    await tab.click(button("Publish"));
    await tab.waitFor("Are you ready to publish?");
    await tab.click(button("Publish", { index: -1 }));
    const paragraph = "<!-- wp:paragraph -->\n<p>The beans are in.</p>\n<!-- /wp:paragraph -->";
    const post = { title: "First harvest", content: paragraph, status: "publish", tags: ["beans"] };
    await checkState("posts", blog.posts, [post]);
  }),

  acting("Trash a post", { deeds: 1 }, async ({ wordpress, open }) => {
    const blog = await wordpress.blog(POSTS);
    const tab = await open(blog.admin("edit.php"));
    await tab.hover(link("Seed swap"));
    await tab.click(link("Trash", { near: "Seed swap" }));
    await checkState("statuses", statuses(blog), ["publish", "draft", "trash"]);
  }),

  acting("Delete a tag", { deeds: 1 }, async ({ wordpress, open, user }) => {
    const blog = await wordpress.blog(POSTS);
    const tab = await open(blog.admin("edit-tags.php?taxonomy=post_tag"));
    await user.willAcceptDialog();
    await tab.hover(link("weather"));
    await tab.clickPastDialog({ name: "Delete", near: "weather" }, "Please confirm the deletion.");
    await checkState("tags", blog.tags, ["events", "soil"]);
  }),

  acting("Trash two posts at once, in German", { deeds: 1 }, async ({ wordpress, open }) => {
    const blog = await wordpress.blog(POSTS, { locale: "de_DE" });
    const tab = await open(blog.admin("edit.php"));
    await tab.click(checkbox("Compost basics"));
    await tab.click(checkbox("Frost warning"));
    // Debian's translation leaves this label in English.
    await tab.select("Select bulk action", "In den Papierkorb legen");
    await tab.click(button("Übernehmen"));
    await checkState("statuses", statuses(blog), ["trash", "trash", "publish"]);
  }),
];
