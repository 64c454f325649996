// Requests that are stopped while a client acts, whatever the control was called.
//
// A pattern is a method and an address on the site that is acted on, or starts with a host. `*` is
// a wildcard, case is ignored, and what lies below an address is covered too.
//
// A word that also names a page, such as /trash or /pay, is listed for POST alone. Each pattern
// becomes a rule in Chrome for every action, so keep the list short.

@id("risky-requests")
@reason("This request looks as if it deletes, sends, pays or grants access.")
@request("
  DELETE *;

  * /*/delete; * /*/delete.php; * /*/destroy; * /*/purge; * /*/remove; * /*/empty-trash;
  * /*action=delete*; * /*action=trash; * /*action=purge; * /*action=remove*; * /*delete_all=;
  POST /*/delete*; POST /*_delete; POST /*-delete; POST /*.delete; POST /*=delete_*; POST /*/trash;

  * /*/send; * /*action=send;
  POST /*/sendmail; POST /*/sendmessage; POST /*/publish; POST /*/merge; PUT /*/merge;
  POST /*/pay; POST /*/purchase; POST /*/transfer; POST /*/withdraw;

  * /*/grant; * /*/revoke; * /*action=grant; * /*action=promote;
  POST /*/invite; POST /*/invitations; POST /*/tokens; PUT /*/permissions; PUT /*/collaborators
")
forbid (principal, action == Action::"send", resource)
unless { context.approved };
