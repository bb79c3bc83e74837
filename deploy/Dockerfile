ARG PYTHON_IMAGE=python:3.11-slim

FROM ${PYTHON_IMAGE} AS build
# Such as "[postgres]" or "[postgres,transformers]".
ARG EXTRAS=""
RUN python -m venv /opt/yueni
WORKDIR /source
COPY pyproject.toml constraints.txt README.md LICENSE ./
COPY shared shared
COPY services services
RUN /opt/yueni/bin/pip install --no-cache-dir --constraint constraints.txt ".${EXTRAS}"

FROM ${PYTHON_IMAGE}
COPY --from=build /opt/yueni /opt/yueni
RUN useradd --uid 10001 --create-home yueni \
    && install --directory --owner yueni /var/lib/yueni /var/cache/yueni
ENV PATH=/opt/yueni/bin:$PATH \
    YUENI_DATA_DIR=/var/lib/yueni \
    YUENI_CACHE_DIR=/var/cache/yueni
USER 10001
ENTRYPOINT ["yueni"]
CMD ["gateway", "--host", "0.0.0.0"]
