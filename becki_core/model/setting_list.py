"""Every setting, by subject. The reference is made from this, and so its text is Markdown."""

from typing import NamedTuple


class Setting(NamedTuple):
    meaning: str
    # In backticks if it could be written so.
    default: str = ""


SETTINGS = {
    "This machine": {
        "cache": Setting(
            "Postgres's programs and the models, shared between homes. Safe to delete while Becki"
            " is stopped.",
            "~/.cache/becki; on macOS ~/Library/Caches/becki",
        ),
        "theme": Setting("The app's look: `dark` or `light`.", "`dark`"),
        "url": Setting(
            "A hosted server, in place of `becki login`. In a home that has its own vault or"
            " sign-in, it holds [for that program alone](offline.md#a-token-for-one-program).",
            "The local server",
        ),
        "token": Setting("An install token for that server."),
        "send": Setting("Which of `code`, `conversations` and `meetings` may go there.", "None"),
        "backups_kept": Setting(
            "How many [daily backups](backups.md) stay. `0` makes none, nor one before an upgrade.",
            "`7`",
        ),
    },
    "Meetings": {
        "speech_model": Setting(
            "A Whisper size from `tiny` to `large-v3-turbo`, or a CTranslate2 folder. It is"
            " downloaded on first use. A larger one hears better, and may not keep up.",
            "`base`",
        ),
        "speech_language": Setting("A code such as `de`.", "`detect`"),
        "microphone": Setting("A device's name, or part of it.", "The system's"),
        "system_audio": Setting("The same. `off` records no system audio.", "The system's"),
        "keep_audio_days": Setting(
            "`0` deletes audio once it is transcribed; `forever` never does.", "`7`"
        ),
        "detect_calls": Setting("`off` neither offers to record nor stops with the call.", "`on`"),
    },
    "The server": {
        "database_url": Setting(
            "Your own Postgres, 15 or later with pgvector 0.8, directly or through a pooler. Its"
            " user must be able to create schemas, roles and the `vector` extension.",
            "The embedded one",
        ),
        "public_url": Setting(
            "The address that users see. Connectors' tokens are bound to it, so changing it"
            " disconnects them.",
            "The listening address",
        ),
        "port": Setting(
            "`serve --host` names the interface.",
            "8765; any free one for a local server with no `public_url`",
        ),
        "sign_up": Setting("`closed`, `invitation` or `open`.", "`closed`"),
        "supabase_url": Setting("Use [Supabase Auth](hosting.md#auth)."),
        "supabase_key": Setting("Its secret key. Set both, or neither."),
        "trusted_proxies": Setting("Whose `X-Forwarded-For` is believed.", "`127.0.0.1,::1`"),
        "allowed_origins": Setting(
            "Web pages that may call `/mcp` and `/api` from a browser.", "None"
        ),
        "client_documents": Setting(
            "Accept OAuth clients that are known by a metadata document.", "`true`"
        ),
        "refresh_grace_seconds": Setting(
            "How long a rotated refresh token still works. Later, using it revokes its family.",
            "`900`",
        ),
        "metrics_token": Setting("The bearer token that `/metrics` asks for.", "None: it is open"),
    },
    "A hosted server's limits": {
        "requests_per_minute": Setting(
            "One user's, over all replicas. Beyond it: 429. `0` is no limit.", "`600`"
        ),
        "concurrent_requests": Setting("Under way in one replica. Beyond it: 503.", "`64`"),
        "vault_rows": Setting(
            "One vault's rows, and as many earlier versions. `0` is no limit.", "`250000`"
        ),
        "vault_words": Setting(
            "One vault's words, and as many in earlier versions. `0` is no limit.", "`25000000`"
        ),
        "user_vaults": Setting(
            "One user's vaults, with the personal one and those joined. `0` is no limit.", "`20`"
        ),
    },
    "Models": {
        "llm_url": Setting("An OpenAI-compatible endpoint, for [the optional LLM](llm.md)."),
        "llm_model": Setting("Set both, or neither."),
        "llm_key": Setting("Sent as a bearer token."),
        "llm_headers": Setting("`name: value`, with commas between several."),
        "llm_daily_calls": Setting("For each vault and UTC day. `0` is no cap.", "`200`"),
        "llm_timeout_seconds": Setting("For a whole call; at most 110.", "`60`"),
        "embedding_url": Setting("An endpoint to [take vectors from](llm.md#embeddings)."),
        "embedding_model": Setting(
            "Its model. With no endpoint, [`multilingual`](running.md#other-languages)."
        ),
        "embedding_key": Setting("As `llm_key`."),
        "embedding_headers": Setting("As `llm_headers`."),
    },
}
NAMES = frozenset(name for group in SETTINGS.values() for name in group)
