FROM python:3.12-slim AS build
RUN pip install --no-cache-dir uv && python -m venv /opt/becausal
WORKDIR /source
COPY pyproject.toml constraints.txt README.md LICENSE ./
# torch's default build brings several GB of CUDA libraries.
ENV UV_TORCH_BACKEND=cpu UV_COMPILE_BYTECODE=1 UV_NO_CACHE=1 VIRTUAL_ENV=/opt/becausal
ARG EXTRAS=s3
RUN uv pip install --constraint constraints.txt --requirement pyproject.toml --extra "$EXTRAS"
COPY becausal becausal
RUN uv pip install --no-deps .

FROM python:3.12-slim
RUN useradd --uid 10001 --create-home becausal \
    && install --directory --owner becausal /data/files /data/models
COPY --from=build /opt/becausal /opt/becausal
ENV PATH=/opt/becausal/bin:$PATH \
    PYTHONUNBUFFERED=1 \
    PYTHONUTF8=1 \
    OMP_WAIT_POLICY=PASSIVE \
    HF_HOME=/data/models \
    BECAUSAL_FILES_URL=/data/files
USER 10001
WORKDIR /home/becausal
EXPOSE 8000
CMD ["python", "-m", "becausal.server.api", "--host", "0.0.0.0", "--port", "8000"]
