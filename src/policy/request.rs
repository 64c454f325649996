//! Puts a query into the schema's terms.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::error::Error;
use std::iter;
use std::sync::LazyLock;

use cedar_policy::{
    Context, Entities, Entity, EntityId, EntityTypeName, EntityUid, Request,
    RestrictedExpression as Value,
};

use super::action::Action;
use super::element::{terms, word_count, words};
use super::{Element, Query};
use crate::model::web::{Host, Origin};

/// The query cannot be put to Cedar. The caller denies.
pub(super) type Unbuildable = Box<dyn Error>;

/// The longest name that DNS allows. Each label is an entity, so a longer one is only a cost.
const MAX_HOST_BYTES: usize = 253;

pub(super) fn request(
    query: &Query,
    action: Action,
    approved: bool,
) -> Result<Request, Unbuildable> {
    if query.undecidable_path {
        return Err("the path has too many readings".into());
    }
    let mut context = vec![
        field("tool", string(&query.tool)),
        field("profile", string(&query.profile)),
        field("approved", Value::new_bool(approved)),
        field("path", string(&query.path)),
        field("fragment", string(&query.fragment)),
        field("ownTab", Value::new_bool(query.own_tab)),
        field("hasRead", domains(&query.has_read)),
        field("carries", domains(&query.carries)),
    ];
    if let Some(top) = &query.top {
        context.push(field("top", Value::new_entity_uid(origin_uid(top))));
    }
    if let Some(element) = &query.element {
        context.push(field("element", element_record(element)?));
    }
    let principal = uid(&TYPES.client, query.client.as_str());
    let resource = query.origin.as_ref().map_or_else(|| uid(&TYPES.browser, "chrome"), origin_uid);
    let action = uid(&TYPES.action, action.as_str());
    Ok(Request::new(principal, action, resource, Context::from_pairs(context)?, None)?)
}

/// The action in its group, and the query's origins in their domains.
pub(super) fn entities(
    query: &Query,
    action: Action,
    gateway_port: u16,
) -> Result<Entities, Unbuildable> {
    let group = action.group().map(|group| uid(&TYPES.action, group));
    let action = uid(&TYPES.action, action.as_str());
    let mut entities = vec![Entity::new_no_attrs(action, group.into_iter().collect())];

    let mut hosts = BTreeSet::new();
    for origin in query.origin.iter().chain(&query.top).collect::<BTreeSet<_>>() {
        if origin.host().as_str().len() > MAX_HOST_BYTES {
            return Err("the host name is too long".into());
        }
        entities.push(origin_entity(origin, gateway_port)?);
        hosts.extend(iter::successors(Some(origin.host().clone()), Host::parent));
    }
    entities.extend(hosts.iter().map(|host| {
        Entity::new_no_attrs(domain_uid(host), host.parent().iter().map(domain_uid).collect())
    }));
    Ok(Entities::from_entities(entities, None)?)
}

fn origin_entity(origin: &Origin, gateway_port: u16) -> Result<Entity, Unbuildable> {
    let host = origin.host();
    let attributes = HashMap::from([
        field("scheme", string(origin.scheme())),
        field("host", string(host.as_str())),
        field("port", Value::new_long(origin.port().into())),
        field("site", string(host.site().as_str())),
        field("local", Value::new_bool(host.is_local())),
        field("gateway", Value::new_bool(host.is_local() && origin.port() == gateway_port)),
    ]);
    Ok(Entity::new(origin_uid(origin), attributes, HashSet::from([domain_uid(host)]))?)
}

fn element_record(element: &Element) -> Result<Value, Unbuildable> {
    let terms_of = |texts: &[&str]| {
        Value::new_set(texts.iter().flat_map(|text| terms(text)).map(Value::new_string))
    };
    let Element { name, dialog, heading, ticked, .. } = element;
    Ok(Value::new_record([
        field("role", string(&element.role)),
        field("name", string(&element.name)),
        field("words", Value::new_set(words(&element.name).map(string))),
        field("secret", Value::new_bool(element.secret)),
        field("submits", Value::new_bool(element.submits)),
        field("script", Value::new_bool(element.script)),
        field("link", Value::new_bool(element.link)),
        field("key", string(&element.key)),
        field("dialog", string(dialog)),
        field("heading", string(heading)),
        field("ticked", string(ticked)),
        field("method", string(&element.method)),
        field("address", string(&element.address)),
        field("wordCount", Value::new_long(word_count(name).try_into()?)),
        field("firstWord", string(words(name).next().unwrap_or_default())),
        field("terms", terms_of(&[name])),
        field("termsAround", terms_of(&[dialog, heading, ticked])),
    ])?)
}

/// The host and its parents, up to the registrable domain.
pub(super) fn lineage(host: &Host) -> impl Iterator<Item = Host> + use<> {
    let site = host.site();
    iter::successors(Some(host.clone()), move |host| host.parent().filter(|_| *host != site))
}

fn domains(hosts: &BTreeSet<Host>) -> Value {
    let lineages = hosts.iter().flat_map(lineage);
    Value::new_set(lineages.map(|host| Value::new_entity_uid(domain_uid(&host))))
}

fn field(name: &str, value: Value) -> (String, Value) {
    (name.to_owned(), value)
}

fn string(text: &str) -> Value {
    Value::new_string(text.to_owned())
}

fn origin_uid(origin: &Origin) -> EntityUid {
    uid(&TYPES.origin, &origin.to_string())
}

fn domain_uid(host: &Host) -> EntityUid {
    uid(&TYPES.domain, host.as_str())
}

fn uid(kind: &EntityTypeName, id: &str) -> EntityUid {
    EntityUid::from_type_name_and_id(kind.clone(), EntityId::new(id))
}

struct Types {
    action: EntityTypeName,
    browser: EntityTypeName,
    client: EntityTypeName,
    domain: EntityTypeName,
    origin: EntityTypeName,
}

#[expect(clippy::expect_used, reason = "the names are fixed, and every test uses them")]
static TYPES: LazyLock<Types> = LazyLock::new(|| {
    let [action, browser, client, domain, origin] =
        ["Action", "Browser", "Client", "Domain", "Origin"]
            .map(|name| name.parse().expect("a valid type name"));
    Types { action, browser, client, domain, origin }
});
