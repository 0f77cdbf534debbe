# The system's own compiler. Debian has these two as shared libraries, and a shipped game compiles their headers instead.
set(ButaiStb_LIBRARY OFF CACHE FILEPATH "")
set(ButaiTinygltf_LIBRARY OFF CACHE FILEPATH "")
