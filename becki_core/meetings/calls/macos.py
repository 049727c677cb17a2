"""Who holds a microphone on macOS, as Core Audio knows from 14.2 on."""


def holders() -> list[str] | None:
    try:
        import catap

        processes = catap.list_audio_processes()
    except (ImportError, OSError):
        return None
    return [own.bundle_id or own.name for own in processes if own.is_inputting]
