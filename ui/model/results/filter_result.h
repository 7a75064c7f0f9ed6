#pragma once

#include "analysis/filter/spikes.h"
#include "ui/model/document.h"

namespace fftscope {

struct FilterKey {
    int data;
    Settings settings;
    const Engine* engine;
    std::vector<float> aspect;
    std::vector<Mask> masks;

    bool operator==(const FilterKey&) const = default;
};

struct FilterRun {
    FilterKey key;
    /// The spectrum that is masked. It never carries the region or the window of the one that is shown.
    Analysis plain;
    Filtered filtered;

    /// Whether `plain` would be the same under another key.
    bool isOf(FilterKey other) const {
        other.masks = key.masks;
        return other == key;
    }
};

/// The document's data under its masks.
class FilterResult : public Derived<FilterKey, FilterRun> {
public:
    explicit FilterResult(Document& document);

    /// The value, with the document's calibration.
    std::optional<Filtered> filtered() const;
    /// Of the data that the document holds now, in the slice at this position.
    void findSpikes(const Shape& slice, const std::function<void(std::vector<Spike>)>& found);

    void update() override;
    void forget() override;
    void rest() override {
        finding_.abandon();
        Derived::rest();
    }

private:
    FilterKey keyOf(const Analysis& shown) const;
    /// Work for a job that calls `use(plain)`. It makes the plain spectrum, or takes that of the last
    /// run if it is of the same data.
    template <class Use>
    auto withPlainSpectrum(Use use) const;

    Job finding_{"Finding spikes"};
};

} // namespace fftscope
