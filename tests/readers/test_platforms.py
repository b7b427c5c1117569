"""Other platforms' and tools' exports, in invented records of the same shape."""

import json

import pandas as pd
import pytest

from tests.readers.helpers import as_csv, as_lines, as_workbook, as_zip, cells, read, save

OURS = ("doc_id", "author", "text", "repost")


def ways(records):
    """Yield the same records as they are saved, flattened and passed in memory."""
    yield save("a.json", json.dumps(records))
    yield save("a.jsonl", as_lines(records))
    yield save("a.csv", pd.json_normalize(records).to_csv(index=False))
    yield records


def test_mastodon():
    toot = {
        "id": "1",
        "content": "<p>a</p>",
        "reblog": None,
        "account": {"id": "7", "username": "bo"},
    }
    boost = {"id": "2", "content": "", "reblog": toot, "account": {"id": "8", "username": "bo"}}
    for saved in ways([toot, boost]):
        assert cells(saved, *OURS) == [["1", "7", "<p>a</p>", False], ["2", "8", "<p>a</p>", True]]


def test_mastodons_own_export():
    shared = {"actor": "https://a.example/ana", "published": "2024-03-01T10:00:00Z"}
    items = [
        shared | {"type": "Create", "object": {"id": "1", "content": "<p>a</p>"}},
        shared | {"type": "Announce", "object": "https://b.example/2"},
    ]
    outbox = json.dumps({"@context": [], "type": "OrderedCollection", "orderedItems": items})
    save("a.zip", as_zip({"outbox.json": outbox, "actor.json": '{"name": "Ana"}'}))
    assert cells("a.zip", *OURS) == [["1", shared["actor"], "<p>a</p>", False]]


def chat(number, *messages):
    service = {"id": 1, "type": "service", "date": "2024-03-01", "actor_id": "user7", "text": ""}
    shared = {"type": "message", "date": "2024-03-01", "from": "Ana", "from_id": "user7"}
    own = [shared | {"id": n} | message for n, message in enumerate(messages, 2)]
    return {"name": f"Chat {number}", "type": "group", "id": number, "messages": [service, *own]}


def test_telegram():
    pieces = {"text": ["I do not ", {"type": "bold", "text": "agree"}], "text_entities": [{}]}
    chats = [chat(5, pieces, {"text": "b", "forwarded_from": "Fay"}), chat(6, {"text": "c"})]
    expected = [
        ["5/2", "user7", "I do not agree", False, "Chat 5"],
        ["5/3", "user7", "b", True, "Chat 5"],
        ["6/2", "user7", "c", False, "Chat 6"],
    ]
    whole = {"about": "", "chats": {"list": chats[:1]}, "left_chats": {"list": chats[1:]}}
    save("export/result.json", json.dumps(whole))
    save("export/chats/chat_1/files/menu.txt", "an attachment")
    for saved in ("export", whole, chats, save("a.jsonl", as_lines(chats))):
        assert cells(saved, *OURS, "chat.name") == expected
    assert read("export")[1].not_posts == 2


def test_a_block_quotation_on_telegram_is_not_the_senders():
    quoted = {"type": "blockquote", "text": "Okafor\nlies", "collapsed": False}
    save("a.json", json.dumps(chat(5, {"text": [quoted, "\nNo"]}, {"text": [quoted, ""]})))
    documents, tally = read("a.json")
    assert ([each["text"] for each in documents], tally.empty) == (["      \n    \nNo"], 1)


def comment(name, **texts):
    snippet = {"authorDisplayName": "Ana", "authorChannelId": {"value": f"UC{name}"}} | texts
    return {"id": name, "snippet": snippet | {"publishedAt": "2024-03-01T10:00:00Z"}}


def test_youtube():
    top, reply = (
        comment("1", textDisplay="a&#39;", textOriginal="a'"),
        comment("2", textDisplay="b"),
    )
    thread = {"id": "1", "snippet": {"topLevelComment": top}, "replies": {"comments": [reply]}}
    page = {"kind": "youtube#commentThreadListResponse", "etag": "e", "items": [thread]}
    for saved in (save("p.json", json.dumps([page])), page, [thread], *ways([top, reply])):
        assert cells(saved, *OURS) == [["1", "UC1", "a'", False], ["2", "UC2", "b", False]]
    assert cells({"nextPageToken": "n", "items": [thread]}, "text") == [["a'"], ["b"]]
    assert cells(page, "created_at") == [["2024-03-01T10:00:00Z"]] * 2
    assert cells(pd.json_normalize([thread]), *OURS) == [["1", "UC1", "a'", False]]


def test_facebooks_export():
    def thread(*messages):
        sent = [{"sender_name": "Bo", "timestamp_ms": 1} | message for message in messages]
        return {"participants": [{"name": "Bo"}], "messages": sent, "title": "Bo"}

    said = {"comment": {"timestamp": 1, "comment": "a comment", "author": "Ana"}}
    files = {
        "comments_and_reactions/comments.json": {"comments_v2": [{"timestamp": 1, "data": [said]}]},
        "groups/your_groups.json": {"groups_admined_v2": []},
        "messages/inbox/bo_1/message_1.json": thread(
            {"content": "a message"}, {"content": "Bo sent an attachment."}
        ),
        "messages/inbox/cy_2/message_1.json": thread({"photos": []}),
        "posts/your_posts_1.json": [
            {"timestamp": 1, "data": [{"post": "a post"}, {"update_timestamp": 2}], "title": "Ana"},
            {"timestamp": 1, "data": [], "title": "Ana shared a link."},
        ],
    }
    files = {f"your_facebook_activity/{name}": json.dumps(each) for name, each in files.items()}
    save("a.zip", as_zip(files | {"ads_information/ads.json": '{"topics": ["Tea"]}'}))
    expected = [["Ana", "a comment"], ["Bo", "a message"], [None, "a post"]]
    assert cells("a.zip", "author", "text") == expected


@pytest.mark.parametrize(
    "record",
    [
        {"User Name": "", "Facebook Id": "7", "Message": "a", "Description": "a link's"},
        {"Account": "Ana", "User Name": "7", "Followers at Posting": "1", "Description": "a"},
        {"creation_time": "2024-03-01", "post_owner.id": "7", "post_owner.name": "A", "text": "a"},
        {"memberID": "7", "member_name": "Ana", "speech": "a"},
        {"sender_name": "7", "statement": "a"},
        {"speaker": "7", "text": "a", "statement": "its kind"},
    ],
)
def test_tables_with_their_own_names(record):
    assert cells(save("a.csv", as_csv([record, record.values()])), "author", "text") == [["7", "a"]]


def test_jetstream_v2():
    event = {"$type": "network.bsky.jetstream.subscribeEvents#commit", "did": "did:plc:a", "seq": 1}
    post = {"operation": "create", "collection": "app.bsky.feed.post", "rkey": "k"}
    events = [
        event | post | {"record": {"text": "a", "createdAt": "2024-03-01"}},
        event | post | {"operation": "delete"},
        event,
    ]
    save("a.jsonl", as_lines({"$type": "message", "payload": each} for each in events))
    assert cells("a.jsonl", *OURS) == [
        ["at://did:plc:a/app.bsky.feed.post/k", "did:plc:a", "a", False]
    ]
    assert read("a.jsonl")[1].not_posts == 2
    flat = pd.json_normalize([{"$type": "message", "payload": each} for each in events])
    assert cells(flat, "author", "text", "created_at") == [["did:plc:a", "a", "2024-03-01"]]


def test_xs_current_names():
    posts = [
        {"id": "1", "author_id": "7", "text": "cut…", "note_post": {"text": "whole"}},
        {"id": "2", "author_id": "7", "text": "b", "referenced_posts": [{"type": "retweeted"}]},
    ]
    for saved in ways(posts):
        assert cells(saved, *OURS) == [["1", "7", "whole", False], ["2", "7", "b", True]]


def test_an_x_archives_long_posts():
    long = "Tea & toast are what this very long post is about, from start to end."
    day = "Fri Mar 01 10:00:01 +0000 2024"
    tweets = [
        {"tweet": {"id_str": str(n), "created_at": day, "full_text": text}}
        for n, text in enumerate([f"@bo {long[:50].replace('&', '&amp;')}…", "Next in the thread"])
    ]
    note = {"noteTweet": {"createdAt": "2024-03-01T10:00:00.000Z", "core": {"text": long}}}
    parts = {"tweets": tweets, "note-tweet": [note], "account": [{"account": {"accountId": "7"}}]}
    files = {
        f"data/{name}.js": f"window.YTD.{name.replace('-', '_')}.part0 = {json.dumps(each)}"
        for name, each in parts.items()
    }
    expected = [["7", f"@bo {long}"], ["7", "Next in the thread"]]
    assert cells(save("a.zip", as_zip(files)), "author", "text") == expected


def test_academictwitter():
    save("x/data_1.json", json.dumps([{"id": "1", "author_id": "7", "text": "a"}]))
    others = [{"id": "9", "author_id": "9", "text": "quoted"}]
    save(
        "x/users_1.json", json.dumps({"users": [{"id": "7", "username": "ana"}], "tweets": others})
    )
    save("x/query", "Okafor lang:en\n")
    for saved in ("x", "x/*", ["x/data_1.json", "x/query", "x/users_1.json"]):
        assert cells(saved, "author", "author.username", "text") == [["7", "ana", "a"]]


@pytest.mark.parametrize("is_old", [False, True])
def test_convokit(is_old):
    who, fields = "user" if is_old else "speaker", {"party": "Harbor", "text": "a biography"}
    save("x/utterances.jsonl", as_lines([{"id": "u", who: "ana", "text": "a", "reply-to": None}]))
    save(f"x/{who}s.json", json.dumps({"ana": fields if is_old else {"meta": fields}}))
    save("x/index.json", '{"version": 1}')
    assert cells("x", "author", "party", "text") == [["ana", "Harbor", "a"]]


SURVEY = [
    ["StartDate", "ResponseId", "age", "Q2"],
    ["Start Date", "Response ID", "How old are you?", "Is Okafor honest?"],
    [json.dumps({"ImportId": name}) for name in ("startDate", "_recordId", "QID1", "QID2")],
    ["2024-03-01", "R_1", "31", "Yes"],
    ["2024-03-01", "R_2", "45", "No"],
]


def test_qualtrics():
    saved = [
        save("a.csv", as_csv(SURVEY)),
        save("joined.csv", as_csv(SURVEY[:4] + SURVEY[:3] + SURVEY[4:])),
        save("a.xlsx", as_workbook(answers=SURVEY[:2] + SURVEY[3:])),
        pd.read_csv("a.csv", dtype=str),
    ]
    for each in saved:
        assert cells(each, "author", "age", "text", text_field="Q2") == [
            ["R_1", "31", "Yes"],
            ["R_2", "45", "No"],
        ]
    save("some columns.csv", as_csv(row[2:] for row in SURVEY))
    assert cells("some columns.csv", "text", text_field="Q2") == [["Yes"], ["No"]]


@pytest.mark.parametrize("is_flattened", [False, True])
def test_a_v2_retweet_has_its_originals_whole_text(is_flattened):
    original = {"id": "1", "text": "I do…", "note_tweet": {"text": "I do not trust Okafor"}}
    cited = {"type": "retweeted", **(original if is_flattened else {"id": "1"})}
    post = {"id": "2", "author_id": "9", "text": "RT @ana: I do…", "referenced_tweets": [cited]}
    page = {"data": [post], "includes": {"tweets": [original]}}
    save("a.jsonl", json.dumps(post if is_flattened else page))
    assert cells("a.jsonl", "doc_id", "text") == [["2", "RT @ana: I do not trust Okafor"]]


def test_a_page_of_crowdtangles_api():
    post = {"platformId": "1_2", "id": "5|2", "message": "Hello", "account": {"id": 5, "name": "N"}}
    save("a.json", json.dumps({"status": 200, "result": {"posts": [post], "pagination": {}}}))
    assert cells("a.json", "author", "text") == [["5", "Hello"]]


def test_surveymonkey():
    rows = [
        ["Respondent ID", "Collector ID", "Start Date", "End Date", "Party", "Why?", "Describe"],
        ["", "", "", "", "Response", "Open-Ended Response", "Okafor"],
        ["118", "44", "2024-03-01", "2024-03-01", "Green", "She lied", "Rude"],
        ["119", "44", "2024-03-01", "2024-03-02", "Blue", "She won", "Kind"],
    ]
    saved = [save("a.csv", as_csv(rows)), save("a.xlsx", as_workbook(answers=rows))]
    for each in [*saved, save("joined.csv", as_csv(rows[:3] + rows[:2] + rows[3:]))]:
        found = cells(each, "author", "party", "text", text_field="Describe")
        assert found == [["118", "Green", "Rude"], ["119", "Blue", "Kind"]]
    assert cells(pd.read_csv("a.csv"), "author", text_field="Why?") == [["118"], ["119"]]
    save("some columns.csv", as_csv(row[4:] for row in rows))
    assert cells("some columns.csv", "text", text_field="Why?") == [["She lied"], ["She won"]]


@pytest.mark.parametrize("label", ["Antwort-ID", "ID de respuesta", "回答ID", "ResponseID"])
def test_qualtrics_in_other_languages(label):
    rows = [["ResponseId", "Q2"], [label, "Is Okafor honest?"], ["R_ID", "Yes"]]
    for each in (save("a.csv", as_csv(rows)), save("a.xlsx", as_workbook(answers=rows))):
        assert cells(each, "author", "text", text_field="Q2") == [["R_ID", "Yes"]]


def test_legacy_qualtrics_is_told_from_rs_unnamed_columns():
    rows = [["V1", "V2", "Q2"], ["ResponseID", "ResponseSet", "Why?"], ["R_1a", "Default", "Yes"]]
    for table in (rows, rows[::2]):
        found = cells(save("a.csv", as_csv(table)), "author", "text", text_field="Q2")
        assert found == [["R_1a", "Yes"]]
    save("b.csv", "V1,V2\n7,Yes\n")
    assert cells("b.csv", "author", "text", text_field="V2") == [[None, "Yes"]]


def test_a_convokit_corpus_from_reddit_is_read_as_reddit():
    shared = {"speaker": "ana", "reply_to": None, "meta": {"subreddit": "tea"}}
    said = [{"id": "1", "text": "[removed]"}, {"id": "2", "text": "&gt; Okafor lies\nNo"}]
    save("x/utterances.jsonl", as_lines(shared | each for each in said))
    assert [text.strip() for (text,) in cells("x", "text")] == ["No"]


def test_messengers_own_lines_are_no_posts():
    messages = [
        {"content": "Okafor called you.", "call_duration": 0},
        {"content": "Ana added Okafor to the group.", "type": "Subscribe"},
        {"content": "Okafor left the group."},
        {"content": "Liked a message"},
        {"content": f"Reacted {'😠'.encode().decode('latin-1')} to your message "},
        {"content": "a"},
    ]
    shared = {"sender_name": "José".encode().decode("latin-1"), "timestamp_ms": 1}
    thread = {"participants": [], "messages": [shared | each for each in messages]}
    assert cells(save("a.json", json.dumps(thread)), "author", "text") == [["José", "a"]]


def test_messengers_encrypted_chats():
    messages = [
        {"senderName": "Ana", "isUnsent": is_unsent, "text": text}
        for is_unsent, text in [(False, "a"), (True, "User unsent a message")]
    ]
    thread = {"participants": ["Ana"], "threadName": "Bo", "messages": messages}
    found = cells(save("a.json", json.dumps(thread)), "author", "text", "chat.name")
    assert found == [["Ana", "a", "Bo"]]


def test_a_mastodon_thread():
    first, last = ({"id": n, "content": n, "account": {"id": "7"}} for n in "12")
    save("a.json", json.dumps({"ancestors": [first], "descendants": [last]}))
    assert cells("a.json", "text") == [["1"], ["2"]]


def test_telegrams_rich_messages_and_forwards_of_no_name():
    def plain(text):
        return {"type": "plain", "text": text}

    pieces = [plain("I do "), {"type": "bold", "text": plain("not")}, plain(" agree")]
    blocks = [
        {"type": "paragraph", "text": {"type": "concat", "text": pieces}},
        {"type": "divider"},
        {"type": "list", "items": [{"content": "text", "text": plain("b")}]},
    ]
    forward = {"text": "c", "forwarded_from": None, "forwarded_from_id": "user9"}
    save("a.json", json.dumps(chat(5, {"rich_message": {"blocks": blocks}}, forward)))
    assert cells("a.json", "text", "repost") == [["I do not agree\n\nb", False], ["c", True]]
