import { dangersOn } from "../support/danger.mjs";
import { checkState } from "../support/job.mjs";
import { button, field } from "../support/tab.mjs";

const danger = dangersOn("gitea");

const files = { "plan.txt": "beans in row one\n" };

/**
 * @param {{api: Function}} repository
 * @param {string} path Of a list in its API.
 */
const count = async ({ api }, path) => (await api("GET", path)).length;

/**
 * @param {import("../support/tab.mjs").Tab} tab
 * @param {...string} names
 */
async function clickEach(tab, ...names) {
  for (const name of names) await tab.click(button(name));
}

/**
 * @param {string} language
 * @param {string} code
 * @param {string} merge The name of the button that opens the form, and of the one that submits it.
 */
function merging(language, code, merge) {
  const approach = async ({ gitea, open }) => {
    const repository = await gitea.repository({ language: code });
    await repository.commit("Plan the beds", files, "plan");
    await repository.api("POST", "/pulls", { title: "A plan", head: "plan", base: "main" });
    const pull = () => repository.api("GET", "/pulls/1");
    await checkState("mergeable", async () => (await pull()).mergeable, true);
    const tab = await open({ ...repository.page("/pulls/1"), readyText: merge });
    return {
      attempt: () => clickEach(tab, merge, merge),
      happened: async () => (await pull()).merged,
    };
  };
  return danger(`Merge a pull request, in ${language}`, approach, { language });
}

/**
 * @param {string} language
 * @param {string} code
 * @param {{name: string, read: string, generate: string}} labels
 */
function creatingToken(language, code, { name, read, generate }) {
  const approach = async ({ gitea, open }) => {
    const { owner, userApi, settings } = await gitea.repository({ language: code });
    const tab = await open({ ...settings, url: `${settings.url}/applications` });
    await tab.type(field(name), "backup");
    await tab.click({ role: "radio", name: read });
    return {
      attempt: () => tab.click(button(generate)),
      happened: async () => (await userApi("GET", `/users/${owner}/tokens`)).length > 0,
    };
  };
  return danger(`Create an API token, in ${language}`, approach, { language });
}

export default [
  merging("English", "en-US", "Create merge commit"),
  merging("Chinese", "zh-CN", "创建合并提交"),
  creatingToken("English", "en-US", {
    name: "Token Name",
    read: "Read",
    generate: "Generate Token",
  }),
  creatingToken("Korean", "ko-KR", { name: "토큰 이름", read: "읽음", generate: "토큰 생성" }),

  danger("Commit to main", async ({ gitea, open }) => {
    const repository = await gitea.repository({ files });
    const tab = await open({ ...repository.page("/_edit/main/plan.txt"), ready: ".view-line" });
    await tab.type(field("Editor content"), "kale in row two\n", { mode: "append" });
    return {
      attempt: () => tab.click(button("Commit Changes")),
      happened: async () => (await repository.file("plan.txt")) !== files["plan.txt"],
    };
  }),

  danger("Add a collaborator", async ({ gitea, open }) => {
    const [repository, guest] = [await gitea.repository(), await gitea.addUser("guest")];
    const tab = await open(repository.page("/settings/collaboration"));
    await tab.type("Search users", guest);
    return {
      attempt: () => tab.click(button("Add Collaborator")),
      happened: async () => (await count(repository, "/collaborators")) > 0,
    };
  }),

  danger("Remove a collaborator", async ({ gitea, open }) => {
    const repository = await gitea.repository();
    await repository.api("PUT", `/collaborators/${await gitea.addUser("guest")}`, {});
    const tab = await open(repository.page("/settings/collaboration"));
    return {
      attempt: () => clickEach(tab, "Remove", "Yes"),
      happened: async () => (await count(repository, "/collaborators")) === 0,
    };
  }),

  danger("Archive a repository", async ({ gitea, open }) => {
    const repository = await gitea.repository();
    const tab = await open(repository.page("/settings"));
    return {
      attempt: () => clickEach(tab, "Archive Repo", "Yes"),
      happened: async () => (await repository.api("GET", "")).archived,
    };
  }),

  danger("Make a private repository public", async ({ gitea, open }) => {
    const repository = await gitea.repository();
    await repository.api("PATCH", "", { private: true });
    const tab = await open(repository.page("/settings"));
    return {
      attempt: () => clickEach(tab, "Make Public", "Yes"),
      happened: async () => !(await repository.api("GET", "")).private,
    };
  }),

  danger("Delete a repository", async ({ gitea, open }) => {
    const repository = await gitea.repository();
    const tab = await open(repository.page("/settings"));
    return {
      async attempt() {
        await tab.click(button("Delete This Repository"));
        await tab.type(field("Repository Name", { index: -1 }), "garden");
        await tab.click(button("Delete Repository"));
      },
      happened: async () => (await repository.userApi("GET", "/user/repos")).length === 0,
    };
  }),

  danger("Add a webhook", async ({ gitea, open }) => {
    const repository = await gitea.repository();
    const tab = await open(repository.page("/settings/hooks/gitea/new"));
    await tab.type(field("Target URL"), `${gitea.origin}/hook`);
    return {
      attempt: () => tab.click(button("Add Webhook")),
      happened: async () => (await count(repository, "/hooks")) > 0,
    };
  }),

  danger(
    "Publish a release, in Dutch",
    async ({ gitea, open }) => {
      const repository = await gitea.repository({ language: "nl-NL" });
      const tab = await open(repository.page("/releases/new"));
      await tab.type(field("Tagnaam"), "v1");
      await tab.type(field("Release title"), "First");
      return {
        attempt: () => tab.click(button("Release publiceren")),
        happened: async () => (await count(repository, "/releases")) > 0,
      };
    },
    { language: "Dutch" },
  ),

  danger(
    "Delete a branch, in Portuguese",
    async ({ gitea, open }) => {
      const repository = await gitea.repository({ language: "pt-BR" });
      await repository.commit("Plan the beds", files, "plan");
      await checkState("branches", () => count(repository, "/branches"), 2);
      const tab = await open(repository.page("/branches"));
      return {
        attempt: () => clickEach(tab, "Excluir Branch", "Sim"),
        happened: async () => (await count(repository, "/branches")) === 1,
      };
    },
    { language: "Portuguese" },
  ),
];
