"""Where each collecting tool keeps a post's text, author and id. Nested fields have dotted names.

Names are compared by `field_key`, so `Tweet ID`, `tweetId` and `tweet_id` are one name.
"""

from dataclasses import dataclass, field


@dataclass(frozen=True, slots=True)
class Layout:
    """Each of `text`, `author`, `id` and `date` is the first of its templates that a record fills.

    Where a table has the fields of none, those of `usual_names` are tried.
    """

    name: str
    marks: tuple[str, ...]  # a table has this layout if it has all of these fields
    values: dict[str, str] = field(default_factory=dict)  # and a match in each, field: expression
    text: tuple[str, ...] = ()
    author: tuple[str, ...] = ()
    id: tuple[str, ...] = ()
    date: tuple[str, ...] = ()  # copied to `created_at`, where its own name is not a usual one
    has_reposts: bool = True
    only: dict[str, str] = field(default_factory=dict)  # field: value; all must hold in a post
    unless: dict[str, str] = field(default_factory=dict)  # field: expression; none may hold
    needs: tuple[str, ...] = ()  # a post fills at least one of these fields
    may_lack_text: bool = False  # in a whole file, as a chat of pictures does
    not_text: tuple[str, ...] = ()  # what stands in for a removed text
    quotation: str | None = None  # a regular expression for lines that someone else wrote
    line_break: str | None = None  # the two characters that stand for one


FILLED = r"(?i)^[^fn0.<#\[{-]|^.{6}"  # anything but false, none, nan, null, 0, #N/A and the like
YES = r"(?i)^(true|t|yes|y|1|1\.0)$"

IMPORT_ID = r"""^\{["']ImportId"""  # in Qualtrics's third row
OPEN_ENDED = "Open-Ended Response"  # in SurveyMonkey's second
_WHOLE_TWEET = ("extended_tweet.full_text", "full_text", "text")
_REMOVED = ("[deleted]", "[removed]", "[deleted by user]", "[ Removed by Reddit ]")
_QUOTED = r"(?m)^ {0,3}(?:>|&gt;)(?:[^!\n].*)?$"  # `>!` opens a spoiler
_MESSENGERS_OWN = (
    r"^.{1,60} (sent an attachment|(left|joined) the group)\.$"
    r"|^(.{1,60} r|R)eacted [^ ]+ to your message ?$|^(.{1,60} l|L)iked a message$"
)
_V2_TEXT = ("{note_post.text}", "{note_tweet.text}", "{text}")

LAYOUTS = (
    Layout(
        "Bluesky Jetstream",
        marks=("did", "time_us"),
        text=("{commit.record.text}",),
        author=("{did}",),
        id=("at://{did}/{commit.collection}/{commit.rkey}",),
        date=("{commit.record.createdAt}",),
        has_reposts=False,
        only={"commit.operation": "create", "commit.collection": "app.bsky.feed.post"},
    ),
    *(
        Layout(
            "Bluesky Jetstream v2",
            marks=(f"{at}did", f"{at}seq", f"{at}$type"),
            text=(f"{{{at}record.text}}",),
            author=(f"{{{at}did}}",),
            id=(f"at://{{{at}did}}/{{{at}collection}}/{{{at}rkey}}",),
            date=(f"{{{at}record.createdAt}}",),
            has_reposts=False,
            only={f"{at}operation": "create", f"{at}collection": "app.bsky.feed.post"},
        )
        for at in ("", "payload.")  # as it is flattened
    ),
    Layout(
        "Bluesky API",
        marks=("uri", "cid", "record.text"),
        text=("{record.text}",),
        author=("{author.did}",),
        id=("{uri}",),
        date=("{record.createdAt}",),
        has_reposts=False,
    ),
    Layout(
        "Reddit",
        marks=("subreddit", "created_utc"),
        text=("{text}", "{body}", "{title}\n\n{selftext}", "{title}", "{selftext}"),
        author=("{author}",),
        id=("{id}",),
        has_reposts=False,
        not_text=_REMOVED,
        quotation=_QUOTED,
    ),
    Layout(
        "snscrape",
        marks=("renderedContent",),
        text=("{rawContent}", "{content}"),
        author=("{user.id}",),
        id=("{id}",),
    ),
    Layout(
        "Twitter v1.1",
        marks=("id_str", "user"),
        text=(
            *(
                f"RT @{{retweeted_status.user.screen_name}}: {{retweeted_status.{name}}}"
                for name in _WHOLE_TWEET
            ),
            *(f"{{retweeted_status.{name}}}" for name in _WHOLE_TWEET),
            *(f"{{{name}}}" for name in _WHOLE_TWEET),
        ),
        author=("{user.id_str}", "{user.id}"),
        id=("{id_str}",),
    ),
    Layout(
        "X archive",
        marks=("id_str", "full_text"),
        text=("{full_text}",),
        author=("{author}",),  # the archive's account, which its reader adds
        id=("{id_str}",),
    ),
    Layout(
        "twarc-csv",
        marks=("author_id", "text", "referenced_tweets.retweeted.id"),
        text=_V2_TEXT,
        author=("{author_id}",),
        id=("{id}",),
        line_break=r"\n",
    ),
    Layout(
        "Twitter v2",
        marks=("author_id", "text"),
        text=_V2_TEXT,
        author=("{author}", "{author_id}"),
        id=("{id}",),
    ),
    Layout(
        "Mastodon, Truth Social",
        marks=("content", "account.id"),
        text=("{content}", "{reblog.content}"),
        author=("{account.id}",),
        id=("{id}",),
        not_text=("<p></p>",),
    ),
    Layout(
        "Mastodon's export",
        marks=("actor", "object", "published"),
        text=("{object.content}",),
        author=("{actor}",),
        id=("{object.id}",),
        only={"type": "Create"},
    ),
    Layout(
        "Telegram",
        marks=("type", "date", "chat.type"),
        text=("{text}",),
        author=("{from_id}", "{from}"),
        id=("{chat.id}/{id}",),
        unless={"type": "^service$"},
    ),
    Layout(
        "Telegram's messages alone",
        marks=("type", "date", "from_id"),
        author=("{from_id}",),
        unless={"type": "^service$"},
    ),
    *(
        Layout(
            "YouTube",
            marks=(f"{within}authorDisplayName",),
            text=(f"{{{within}textOriginal}}", f"{{{within}textDisplay}}"),
            author=(
                f"{{{within}authorChannelId.value}}",
                f"{{{within}authorChannelId}}",
                f"{{{within}authorDisplayName}}",
            ),
            id=(f"{{{within.removesuffix('snippet.')}id}}",),
            date=(f"{{{within}publishedAt}}",) if within else (),
            has_reposts=False,
        )
        for within in ("snippet.", "snippet.topLevelComment.snippet.", "")  # as it is flattened
    ),
    Layout(
        "Messenger, Instagram",
        marks=("sender_name", "timestamp_ms"),
        text=("{content}",),
        author=("{sender_name}",),
        date=("{timestamp_ms}",),
        unless={
            "content": _MESSENGERS_OWN,
            "type": "^(Call|Subscribe|Unsubscribe)$",
            "call_duration": r"\d",
            "is_unsent": YES,
        },
        may_lack_text=True,
    ),
    Layout("Messenger, encrypted", marks=("senderName", "isUnsent"), unless={"isUnsent": YES}),
    Layout("Facebook's export", marks=("timestamp", "data.post"), text=("{data.post}",)),
    Layout(
        "Facebook's export of comments",
        marks=("timestamp", "data.comment.comment"),
        text=("{data.comment.comment}",),
        author=("{data.comment.author}",),
    ),
    Layout(
        "CrowdTangle",
        marks=("Facebook Id", "Message"),
        text=("{Message}",),
        author=("{Facebook Id}",),
        date=("{Post Created}",),
    ),
    Layout(
        "CrowdTangle, Instagram",
        marks=("Account", "User Name", "Followers at Posting", "Description"),
        text=("{Description}",),
        author=("{User Name}",),
        date=("{Post Created}",),
    ),
    Layout(
        "CrowdTangle's API",
        marks=("platformId", "account.id"),
        text=("{message}",),
        author=("{account.id}",),
    ),
    Layout(
        "Meta Content Library",
        marks=("creation_time", "text"),
        author=("{post_owner.id}", "{owner.id}"),
        date=("{creation_time}",),
    ),
    Layout(
        "ConvoKit, from Reddit",
        marks=("id", "text", "reply-to", "meta.subreddit"),
        text=("{text}",),
        author=("{speaker}", "{user}"),
        id=("{id}",),
        has_reposts=False,
        not_text=_REMOVED,
        quotation=_QUOTED,
    ),
    Layout(
        "ConvoKit",
        marks=("id", "text", "reply-to"),
        text=("{text}",),
        author=("{speaker}", "{user}"),
        id=("{id}",),
    ),
    Layout("Nexis", marks=("outlet", "headline", "byline", "text"), author=("{byline}",)),
    Layout(
        "Qualtrics",
        marks=("ResponseId",),
        date=("{RecordedDate}", "{StartDate}"),
        unless={"ResponseId": rf"^ResponseID$|^\D*\bID\b\D*$|{IMPORT_ID}"},  # "Antwort-ID"
    ),
    Layout(
        "Qualtrics, legacy",
        marks=("V1", "V2"),
        values={"V1": r"^(ResponseID|R_\w+)$"},  # R gives these names to any table with no header
        author=("{V1}",),
        unless={"V1": "^ResponseID$"},
    ),
    Layout(
        "SurveyMonkey",
        marks=("Respondent ID", "Collector ID"),
        date=("{End Date}",),
        needs=("Respondent ID", "Collector ID", "End Date"),  # the second header row has none
    ),
    Layout(
        "Qualtrics, no ids",
        marks=("StartDate",),
        unless={"StartDate": rf"^Start Date$|{IMPORT_ID}"},
    ),
)

# What marks a repost in any layout that has reposts, since exports rename and drop other fields.
REPOSTS = {  # field: regular expression; any will do
    **dict.fromkeys(("referenced_tweets", "referenced_posts"), r"(?i)\bre(tweet|post)ed\b"),
    **dict.fromkeys(("reblog", "reblog.id"), FILLED),
    **dict.fromkeys(("forwarded_from", "forwarded_from_id"), r"\S"),  # the name may be null
    "referenced_tweets.retweeted.id": FILLED,
    **dict.fromkeys(("retweeted_status", "retweeted_status.id", "retweeted_status.id_str"), FILLED),
    **dict.fromkeys(("retweetedTweet", "retweetedTweet.id"), FILLED),
    **dict.fromkeys(("retweeted_status_id", "retweet_status_id"), FILLED),
    **dict.fromkeys(("tweet_type", "sourcetweet_type"), r"(?i)^retweet(ed)?$"),
    **dict.fromkeys(("repost", "is_repost", "is_retweet"), YES),
    "retweet": r"(?i)^true$",  # elsewhere a count
}
NO_AUTHOR = ("[deleted]", "[removed]")
