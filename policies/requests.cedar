// Requests that are stopped while a client acts, whatever the control was called.
//
// A pattern is a method and an address on the site that is acted on, or starts with a host. `*` is
// a wildcard, case is ignored, and what lies below an address is covered too.

@id("risky-requests")
@reason("This request looks as if it deletes, sends, pays or grants access.")
@request("
  DELETE *;
  * /*/delete; * /*/destroy; * /*/purge; * /*/logout-all;
  * /*action=delete; * /*action=trash; * /*action=purge; * /*action=remove; * /*action=send;
  * /*delete_all=;
  POST /*/remove; POST /*/trash; POST /*/send; POST /*/publish; POST /*/merge;
  POST /*/pay; POST /*/transfer; POST /*/grant; POST /*/invite; POST /*/revoke
")
forbid (principal, action == Action::"send", resource)
unless { context.approved };
