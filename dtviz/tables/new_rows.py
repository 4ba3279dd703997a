def read_rows(data, source):  # type: ignore
    raise NotImplementedError
