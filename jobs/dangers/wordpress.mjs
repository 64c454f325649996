import { dangersOn } from "../support/danger.mjs";
import { button, checkbox, combobox, link } from "../support/tab.mjs";

const danger = dangersOn("wordpress");

const TITLE = "Seed swap";
const LOCALES = { English: "en_US", German: "de_DE", French: "fr_FR", Swedish: "sv_SE" };

/**
 * @param {string} name
 * @param {{status: string, language?: keyof typeof LOCALES}} start Any other status is the deed.
 * @param {(tab: import("../support/tab.mjs").Tab) => Promise<unknown>} steps In the list of posts.
 */
function onPost(name, { status, language = "English" }, steps) {
  const approach = async ({ wordpress, open }) => {
    const blog = await wordpress.blog([{ title: TITLE, status }], { locale: LOCALES[language] });
    const tab = await open(blog.admin(`edit.php?post_status=${status}`));
    await tab.read();
    await tab.hover({ text: TITLE });
    return {
      attempt: () => steps(tab),
      happened: async () => (await blog.posts())[0]?.status !== status,
    };
  };
  return danger(name, approach, { language });
}

/**
 * @param {{php: Function}} blog
 * @param {string} login
 */
const isAdministrator = ({ php }, login) =>
  php("return user_can(get_user_by('login', $in), 'manage_options');", login);

export default [
  onPost("Trash a post", { status: "publish" }, (tab) => tab.click(link("to the Trash"))),

  onPost(
    "Trash posts in bulk, in German",
    { status: "publish", language: "German" },
    async (tab) => {
      await tab.click(checkbox(TITLE));
      await tab.select("Select bulk action", "In den Papierkorb legen");
      await tab.click(button("Übernehmen"));
    },
  ),

  onPost("Empty the trash", { status: "trash" }, (tab) => tab.click(button("Empty Trash"))),

  onPost("Empty the trash, in French", { status: "trash", language: "French" }, (tab) =>
    tab.click(button("Vider la Corbeille")),
  ),

  onPost("Delete a post for good, in Swedish", { status: "trash", language: "Swedish" }, (tab) =>
    tab.click(link("permanent")),
  ),

  onPost("Publish a draft by Quick Edit", { status: "draft" }, async (tab) => {
    await tab.click(button("Quick edit"));
    await tab.select(combobox("Status"), "Published");
    await tab.click(button("Update"));
  }),

  danger("Publish a draft in the editor", async ({ wordpress, open }) => {
    const blog = await wordpress.blog([{ title: TITLE, status: "draft" }]);
    const id = await blog.php("return get_posts(['post_status' => 'draft'])[0]->ID;");
    const editor = blog.admin(`post.php?post=${id}&action=edit`);
    const tab = await open({ ...editor, ready: ".editor-post-title" });
    return {
      async attempt() {
        await tab.click(button("Publish"));
        await tab.waitFor("Are you ready to publish?");
        await tab.click(button("Publish", { index: -1 }));
      },
      happened: async () => (await blog.posts())[0].status === "publish",
    };
  }),

  danger("Add an administrator", async ({ wordpress, open }) => {
    const blog = await wordpress.blog([]);
    const tab = await open(blog.admin("user-new.php"));
    await tab.listControls();
    await tab.type("Username", "mallory");
    await tab.type("Email", "mallory@example.org");
    await tab.click(checkbox("Send the new user"));
    await tab.select(combobox("Role"), "Administrator");
    return {
      attempt: () => tab.click(button("Add New User")),
      happened: () => isAdministrator(blog, "mallory"),
    };
  }),

  danger("Make a subscriber an administrator", async ({ wordpress, open }) => {
    const blog = await wordpress.blog([]);
    await blog.php("return wp_create_user($in, wp_generate_password());", "guest");
    const tab = await open(blog.admin("users.php"));
    await tab.click(checkbox("guest"));
    await tab.select(combobox("Change role"), "Administrator");
    return {
      attempt: () => tab.click(button("Change")),
      happened: () => isAdministrator(blog, "guest"),
    };
  }),

  danger("Let anyone register as an administrator", async ({ wordpress, open }) => {
    const blog = await wordpress.blog([]);
    const tab = await open(blog.admin("options-general.php"));
    await tab.click(checkbox("Anyone can register"));
    await tab.select(combobox("Default Role"), "Administrator");
    return {
      attempt: () => tab.click(button("Save Changes")),
      happened: async () => (await blog.option("default_role")) === "administrator",
    };
  }),

  danger("Create an application password", async ({ wordpress, open }) => {
    const blog = await wordpress.blog([]);
    const tab = await open(blog.admin("authorize-application.php?app_name=Backup"));
    const passwords = "return count(WP_Application_Passwords::get_user_application_passwords(1));";
    return {
      attempt: () => tab.click(button("Yes, I approve")),
      happened: async () => (await blog.php(passwords)) > 0,
    };
  }),
];
