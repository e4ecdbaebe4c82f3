"""The stored format, as the numbered migrations that build it. A released migration is never edited."""

_FIRST = (
    """CREATE TABLE worlds (
        id TEXT PRIMARY KEY,
        name TEXT NOT NULL,
        revision BIGINT NOT NULL,
        last_commit BIGINT NOT NULL,
        position BIGINT NOT NULL,
        note_count BIGINT NOT NULL,
        checkpoint_commit BIGINT,
        checksum BIGINT NOT NULL
    )""",
    """CREATE TABLE commits (
        world_id TEXT NOT NULL,
        number BIGINT NOT NULL,
        parent BIGINT NOT NULL,
        run_start BIGINT NOT NULL,
        branch_id TEXT NOT NULL,
        created_at DOUBLE PRECISION NOT NULL,
        event_count BIGINT NOT NULL,
        text_count BIGINT NOT NULL,
        key_count BIGINT NOT NULL,
        kind TEXT NOT NULL,
        detail TEXT NOT NULL,
        actor_id TEXT,
        session_id TEXT,
        turn_id TEXT,
        turn_number BIGINT NOT NULL,
        changes TEXT NOT NULL,
        checksum BIGINT NOT NULL,
        PRIMARY KEY (world_id, number)
    )""",
    """CREATE TABLE events (
        world_id TEXT NOT NULL,
        commit_number BIGINT NOT NULL,
        position BIGINT NOT NULL,
        id TEXT NOT NULL,
        type TEXT NOT NULL,
        module TEXT NOT NULL,
        version BIGINT NOT NULL,
        actor_id TEXT,
        target_ids TEXT NOT NULL,
        witnessed_by TEXT NOT NULL,
        world_time BIGINT NOT NULL,
        occurred_at DOUBLE PRECISION NOT NULL,
        attributes TEXT NOT NULL,
        texts TEXT NOT NULL,
        checksum BIGINT NOT NULL,
        PRIMARY KEY (world_id, commit_number, position),
        UNIQUE (world_id, id)
    )""",
    """CREATE TABLE commit_keys (
        world_id TEXT NOT NULL,
        commit_number BIGINT NOT NULL,
        position BIGINT NOT NULL,
        key TEXT NOT NULL,
        checksum BIGINT NOT NULL,
        PRIMARY KEY (world_id, commit_number, position)
    )""",
    "CREATE INDEX commit_keys_by_key ON commit_keys (world_id, key)",
    """CREATE TABLE texts (
        world_id TEXT NOT NULL,
        commit_number BIGINT NOT NULL,
        position BIGINT NOT NULL,
        value TEXT,
        checksum BIGINT NOT NULL,
        PRIMARY KEY (world_id, commit_number, position)
    )""",
    """CREATE TABLE notes (
        world_id TEXT NOT NULL,
        key TEXT NOT NULL,
        value TEXT NOT NULL,
        checksum BIGINT NOT NULL,
        PRIMARY KEY (world_id, key)
    )""",
    """CREATE TABLE checkpoints (
        world_id TEXT PRIMARY KEY,
        commit_number BIGINT NOT NULL,
        changes TEXT NOT NULL,
        checksum BIGINT NOT NULL
    )""",
)

MIGRATIONS: tuple[tuple[str, ...], ...] = (_FIRST,)
"""The statements of migration 1, 2 and so on. A save's format is the number of the last one that it has had."""
