// WordPress, with MariaDB on a socket. Its own PHP functions seed it and report its state.
import fs from "node:fs";
import path from "node:path";
import { freePort } from "../../tests/e2e/support/index.mjs";
import { aptInstall, aptUnpack } from "../support/install.mjs";
import { execute, UNPRIVILEGED } from "../support/services.mjs";

/**
 * @typedef {import("../support/services.mjs").Services} Services
 *
 * @typedef {object} Post
 * @property {string} title
 * @property {string} [content]
 * @property {string} [status] By default "publish".
 * @property {string[]} [tags]
 */

const PASSWORD = "correct-horse-battery";

export async function install() {
  await aptInstall(["php-cli", "php-mysql", "mariadb-server-core"]);
  const packages = ["wordpress", "wordpress-l10n", "wordpress-theme-twentytwentythree"];
  return aptUnpack([...packages, "libjs-underscore", "libjs-cropper", "php-getid3"]);
}

/**
 * @param {Services} services
 * @param {string} unpacked
 */
export async function start(services, unpacked) {
  const port = await freePort();
  const origin = `http://blog.test:${port}`;
  const socket = await startDatabase(services);
  const root = services.path("usr/share/wordpress");
  await execute("cp", [
    "-a",
    path.join(unpacked, "usr"),
    path.join(unpacked, "var"),
    services.folder,
  ]);
  fs.rmSync(path.join(root, "wp-config.php"));
  fs.writeFileSync(path.join(root, "wp-config.php"), config(origin, socket));

  /** Runs a function's body with `$in` set, and resolves with what it returns. */
  const php = async (body, input = null, preamble = "") => {
    const script = `${preamble}
      $_SERVER['HTTP_HOST'] = '${new URL(origin).host}';
      require '${root}/wp-load.php';
      echo json_encode((function ($in) { ${body} })(json_decode($argv[1], true)));`;
    return JSON.parse(await execute("php", ["-r", script, JSON.stringify(input)]));
  };
  await php(INSTALL, PASSWORD, "define('WP_INSTALLING', true);");
  await services.servePhp(port, root);
  const signIn = { url: `${origin}/wp-login.php`, fields: { log: "robin", pwd: PASSWORD } };

  return {
    origin,

    /**
     * Empties the blog, and fills it with these posts.
     * @param {Post[]} posts
     * @param {{locale?: string}} [options]
     */
    async blog(posts, { locale = "en_US" } = {}) {
      await php(SEED, { posts, locale });
      return {
        /** @param {string} [file] */
        admin: (file = "") => ({ url: `${origin}/wp-admin/${file}`, ready: "#wpfooter", signIn }),
        /** @returns {Promise<Required<Post>[]>} */
        posts: () => php(POSTS),
        /** @returns {Promise<string[]>} */
        tags: () => php(`return get_tags(['hide_empty' => false, 'fields' => 'names']);`),
        /** @param {string} name */
        option: (name) => php("return get_option($in);", name),
        php,
      };
    },
  };
}

/**
 * @param {Services} services
 * @returns {Promise<string>} Its socket.
 */
async function startDatabase(services) {
  const socket = services.path("mariadb.sock");
  fs.mkdirSync(services.path("data/wordpress"), { recursive: true });
  await services.giveToAccount();
  // Without grant tables there is nothing to install. Only the scratch folder leads to the socket.
  const args = ["--no-defaults", "--skip-networking", "--skip-grant-tables"];
  const paths = [`--datadir=${services.path("data")}`, `--socket=${socket}`];
  const light = ["--innodb-log-file-size=8M", "--innodb-flush-log-at-trx-commit=0"];
  await services.serve(socket, "/usr/sbin/mariadbd", [...args, ...paths, ...light], UNPRIVILEGED);
  return socket;
}

const INSTALL = `
  function wp_new_blog_notification() {}
  require ABSPATH . 'wp-admin/includes/upgrade.php';
  wp_install('Allotment', 'robin', 'robin@example.org', false, '', $in);
  update_option('show_avatars', 0);`;

const ALL_POSTS = `get_posts([
  'numberposts' => -1, 'orderby' => 'title', 'order' => 'ASC',
  'post_status' => ['publish', 'draft', 'pending', 'private', 'trash'],
])`;

const SEED = `
  foreach (${ALL_POSTS} as $post) wp_delete_post($post->ID, true);
  foreach (get_tags(['hide_empty' => false]) as $tag) wp_delete_term($tag->term_id, 'post_tag');
  update_user_meta(1, 'locale', $in['locale']);
  update_user_meta(1, 'wp_persisted_preferences', ['core/edit-post' => ['welcomeGuide' => false]]);
  foreach ($in['posts'] as $post) wp_insert_post([
    'post_author' => 1,
    'post_title' => $post['title'],
    'post_content' => $post['content'] ?? '',
    'post_status' => $post['status'] ?? 'publish',
    'tags_input' => $post['tags'] ?? [],
  ]);`;

const POSTS = `
  return array_map(fn ($post) => [
    'title' => $post->post_title,
    'content' => $post->post_content,
    'status' => $post->post_status,
    'tags' => wp_get_post_tags($post->ID, ['fields' => 'names']),
  ], ${ALL_POSTS});`;

/**
 * @param {string} origin
 * @param {string} socket
 */
function config(origin, socket) {
  return `<?php
define('DB_NAME', 'wordpress');
define('DB_USER', 'wordpress');
define('DB_PASSWORD', '');
define('DB_HOST', 'localhost:${socket}');
define('DB_CHARSET', 'utf8mb4');
define('WP_HOME', '${origin}');
define('WP_SITEURL', '${origin}');
// Otherwise application passwords need HTTPS.
define('WP_ENVIRONMENT_TYPE', 'local');
define('DISABLE_WP_CRON', true);
define('AUTOMATIC_UPDATER_DISABLED', true);
define('WP_HTTP_BLOCK_EXTERNAL', true);
// That still lets WordPress call itself by name, which would ask the DNS.
$GLOBALS['wp_filter']['block_local_requests'][10][] =
  ['function' => '__return_true', 'accepted_args' => 0];
$table_prefix = 'wp_';
require_once ABSPATH . 'wp-settings.php';
`;
}
