import contextlib

import pymongo

from scenario import HOST, PORT, counter_of, refused, shown, unseen

client = pymongo.MongoClient(HOST, PORT)
# The driver's own threads talk to the database `admin` all the time.
server_activity = counter_of(b'"$db":"shop"')


@contextlib.contextmanager
def collection():
    items = client.shop.items
    items.delete_many({})
    items.insert_many([{"_id": n} for n in range(5)])
    yield items


def to_list(cursor):
    return cursor.to_list() if pymongo.version_tuple >= (4, 9) else list(cursor)


@refused(
    find_one=lambda items: items.find_one(),
    find=lambda items: list(items.find()),
    count=lambda items: items.count_documents({}),
    estimate=lambda items: items.estimated_document_count(),
    distinct=lambda items: items.distinct("_id"),
    aggregate=lambda items: list(items.aggregate([{"$count": "n"}])),
    indexes=lambda items: items.index_information(),
    collections=lambda items: items.database.list_collection_names(),
    command=lambda items: items.database.command("ping"),
    insert=lambda items: items.insert_one({"_id": 9}).inserted_id,
    insert_many=lambda items: items.insert_many([{"_id": 9}]).inserted_ids,
    update=lambda items: items.update_one({}, {"$set": {"seen": True}}).modified_count,
    delete=lambda items: items.delete_many({}).deleted_count,
)
@shown(collection=lambda items: items, unread_cursor=lambda items: items.find().alive)
def with_a_collection(look):
    with collection() as items:
        look(items)
        return list(items.find())


@refused(next=next, rest=list, to_list=to_list)
def between_batches(look):
    with collection() as items:
        cursor = items.find(batch_size=2)
        first = next(cursor), next(cursor)
        look(cursor)
        return first, list(cursor)


@refused(next=next, rest=list, to_list=to_list)
def within_a_batch(look):
    with collection() as items:
        cursor = items.find(batch_size=2)
        first = next(cursor)
        look(cursor)
        return first, list(cursor)


@refused(next=next, rest=list, to_list=to_list)
def reading_an_aggregation(look):
    with collection() as items:
        cursor = items.aggregate([{"$sort": {"_id": 1}}], batchSize=2)
        first = next(cursor)
        look(cursor)
        return first, list(cursor)


def in_a_transaction(pair):
    items, session = pair
    session.start_transaction()
    count = items.count_documents({})
    session.abort_transaction()
    return count


@unseen(transaction=in_a_transaction)
@refused(count=lambda pair: pair[0].count_documents({}, session=pair[1]))
def in_a_session(look):
    with collection() as items, client.start_session() as session:
        look((items, session))
        return session.has_ended, session.in_transaction, list(items.find(session=session))
