// Times what the window does, through the window's own classes, and prints one JSON object of milliseconds.
//
//   fftscope-frames view ENGINE N [N...]   whole frames, and pans, zooms and slice steps, of that shape
//   fftscope-frames region ENGINE          a 1024² region moving over a 4096² image
//   fftscope-frames open ENGINE FILE       a file to its first spectrum in a running window
//   fftscope-frames start                  exits as soon as a new window shows its first spectrum
//   fftscope-frames rows                   also waits for Compare's rows, and says when each step ended

#include "app/wiring.h"
#include "core/base/stopwatch.h"
#include "core/data/signals.h"
#include "ui/main_window.h"
#include "ui/model/results/compare_model.h"
#include "ui/model/strings.h"
#include "ui/view/display_route.h"
#include "ui/view/frame_renderer.h"

#include <QApplication>
#include <QJsonDocument>
#include <QJsonObject>
#include <QOffscreenSurface>
#include <QOpenGLFramebufferObject>
#include <iostream>

namespace {

using namespace fftscope;

constexpr int pixels = 800;

template <class Work>
double timeOf(Work work) {
    work();
    return medianMilliseconds(work, 9, 500);
}

std::shared_ptr<const Source> noise(const Shape& shape) {
    return std::make_shared<Source>(Dataset::from(uniformNoise(shape, DType::Float32, 1), "noise"));
}

/// A pane's GL work without a window, so without the X server's repaint.
class Pane {
public:
    Pane() {
        surface_.create();
        if (!context_.create() || !context_.makeCurrent(&surface_))
            throw Error("there is no OpenGL 3.3");
        framebuffer_.emplace(pixels, pixels);
        framebuffer_->bind();
        context_.functions()->glViewport(0, 0, pixels, pixels);
        renderer_.emplace();
    }

    void load(Frame frame, bool interop) {
        Device& device = frame.view.field.device();
        if (!interop)
            frame.texels = device.download(device.render(frame.plan()));
        renderer_->load(frame);
    }
    void draw() {
        renderer_->draw({ColourMap::Magma, {0, 5}}, {0, 0, 1, 1}, Qt::black);
        context_.functions()->glFinish();
    }

private:
    QOffscreenSurface surface_;
    QOpenGLContext context_;
    std::optional<QOpenGLFramebufferObject> framebuffer_;
    std::optional<FrameRenderer> renderer_;
};

View fitted(const Field& field, const Plane& plane) {
    View view = View::whole(field, Quantity::LogMagnitude, plane);
    view.viewport.width = view.viewport.height = pixels;
    return view;
}

QJsonObject timeViews(Engine& engine, const Shape& shape) {
    Pane pane;
    const auto source = noise(shape);
    const bool onGpu = !engine.device().isHost();
    const auto spectrum = [&] { return analyse(engine, source, {.transform = {.real = true}}).spectrum; };
    // Where OpenGL is emulated, its drawing is not our work.
    const auto show = [&](const Frame& frame, bool interop) {
        pane.load(frame, interop);
        if (onGpu)
            pane.draw();
    };
    QJsonObject times;
    for (const bool interop : onGpu ? std::vector{true, false} : std::vector{false}) {
        const QString name = interop ? "frame_interop" : "frame_host_copy";
        std::vector<double> transforms;
        times[name] = timeOf([&] {
            const Stopwatch watch;
            const Field field = spectrum();
            transforms.push_back(watch.milliseconds());
            show({fitted(field, Plane::through(field.home()))}, interop);
        });
        times[name + "_transform"] = median(transforms);
    }
    times["transform_alone"] = timeOf(spectrum);

    const Field field = spectrum();
    times["view_alone"] = timeOf([&] { show({fitted(field, Plane::through(field.home()))}, onGpu); });
    times["histogram"] = timeOf([&] { histogramOf(field, Quantity::LogMagnitude); });
    times["contrast"] = timeOf([&] { pane.draw(); });
    const View whole = fitted(field, Plane::through(field.home()));
    const auto overview = Overview::helps(whole) ? std::make_shared<Overview>(whole) : nullptr;
    double slowest = 0;
    for (int step = 0; whole.viewport.columns / std::pow(1.3, step) > 100; ++step) {
        View view = whole;
        Viewport& port = view.viewport;
        port.columns /= std::pow(1.3, step);
        port.rows /= std::pow(1.3, step);
        int move = 0;
        slowest = std::max(slowest, medianMilliseconds(
                                        [&] {
                                            const double along = ++move % 8 / 8.0;
                                            port.left = along * (whole.viewport.columns - port.columns);
                                            port.top = (1 - along) * (whole.viewport.rows - port.rows);
                                            show({view, {}, overview}, onGpu);
                                        },
                                        9, 0));
    }
    times["slowest_pan_or_zoom"] = slowest;

    if (shape.size() == 3) {
        slowest = 0;
        for (const auto& [row, column, through] :
             {std::array{1, 2, 0}, std::array{0, 2, 1}, std::array{0, 1, 2}}) {
            Plane plane{row, column, field.home()};
            slowest = std::max(slowest, timeOf([&, axis = through] {
                                   plane.position[axis] = (plane.position[axis] + 7) % shape[axis];
                                   show({fitted(field, plane)}, onGpu);
                               }));
        }
        times["slowest_slice_step"] = slowest;
    }
    return times;
}

QJsonObject timeRegion(Engine& engine) {
    const auto source = noise({4096, 4096});
    Settings settings{.transform = {.real = true},
                      .preparation = {.region = Region{{0, 0}, {1024, 1024}},
                                      .subtractMean = true,
                                      .window = Window::Hann}};
    return {{"region_update", timeOf([&] {
                 for (Index& origin : settings.preparation.region->origin)
                     origin = (origin + 37) % 3000;
                 const Field field = analyse(engine, source, settings).spectrum;
                 histogramOf(field, Quantity::LogMagnitude);
                 engine.device().render(fitted(field, Plane::through(field.home())).plan());
                 engine.device().finish();
             })}};
}

void waitForSpectrum(Workbench& window, const Document& document, const std::string& name) {
    FieldView& view = window.spectrumPane().view();
    const auto isDrawn = [](const QImage& picture) {
        return !picture.isNull() && picture.pixel(picture.rect().center()) != picture.pixel(0, 0);
    };
    const auto isShown = [&] {
        const auto& analysis = document.analysis();
        return analysis && (name.empty() || analysis->source->dataset().path == name) &&
               view.scene().field.values.storage() == analysis->spectrum.values.storage() &&
               isDrawn(view.grabPicture());
    };
    while (!isShown()) {
        if (window.banner().showsError())
            throw Error(window.banner().message().toStdString());
        QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
    }
}

QJsonObject timeOpening(const QStringList& words, const Stopwatch& launch) {
    QJsonObject steps;
    const auto note = [&](const std::string& step) {
        if (!steps.contains(qt(step)))
            steps[qt(step)] = qRound(launch.milliseconds());
    };
    note("application");
    displayFacts();
    note("opengl");
    MainWindow& parts = *new MainWindow(services());
    Workbench& window = parts.workbench();
    Document& document = parts.workspace().main();
    auto& compare = document.result<CompareModel>();
    const QObject listener;
    QObject::connect(&parts.workspace(), &Workspace::enginesChanged, &listener, [&] {
        for (const std::string& id : services().engines.ids())
            if (services().engines.known(id))
                note("tested " + id);
    });
    QObject::connect(&compare, &Result::changed, &listener, [&] {
        for (const Contender& row : compare.rows())
            note("row " + row.id);
    });
    document.openSample();
    parts.workspace().startEngines();
    window.show();
    note("window");
    waitForSpectrum(window, document, {});
    note("spectrum");
    if (words.value(1) == "rows") {
        compare.setWanted(true);
        waitUntilIdle(600'000);
        note("idle");
        return steps;
    }
    if (words.size() < 4)
        return {};
    document.edit([&](Settings& settings) { settings.engine = words[2].toStdString(); });
    waitUntilIdle(600'000);
    return {{"open", millisecondsOf([&] {
                 window.open({words[3]});
                 waitForSpectrum(window, document, words[3].toStdString());
             })}};
}

QJsonObject run(const QStringList& words, const Stopwatch& launch) {
    if (words.value(1) == "start" || words.value(1) == "rows" || words.value(1) == "open")
        return timeOpening(words, launch);
    Engine& engine = services().engines.engine(words.value(2).toStdString());
    if (words.value(1) == "region")
        return timeRegion(engine);
    Shape shape;
    for (const QString& word : words.mid(3))
        shape.push_back(word.toLongLong());
    return timeViews(engine, shape);
}

} // namespace

int main(int argc, char** argv) {
    const Stopwatch launch;
    prepareApplication();
    const QApplication application(argc, argv);
    try {
        std::cout << QJsonDocument(run(QCoreApplication::arguments(), launch))
                         .toJson(QJsonDocument::Compact)
                         .toStdString()
                  << '\n'
                  << std::flush;
    } catch (const std::exception& error) {
        std::cerr << "fftscope-frames: " << error.what() << '\n';
        std::_Exit(2);
    }
    std::_Exit(0);
}
