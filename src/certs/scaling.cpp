#include "scaling.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "stats/summary.hpp"

namespace pqledger::certs {
namespace {

Line level_line(std::span<const Row> built, const std::function<double(const Row&)>& value) {
  std::vector<double> values(built.size());
  std::ranges::transform(built, values.begin(), value);
  return {.fixed = stats::median(std::move(values))};
}

Line proportion(const Row& row, double value) {
  return {.per_signer = value / static_cast<double>(row.signers)};
}

Ceremony ceremony_at(const Law& law, std::span<const Row> built, std::int64_t signers) {
  Ceremony ceremony;
  for (std::size_t i = 0; i < ceremony.rounds.size(); ++i) {
    const auto at = [&](double Ceremony::Round::* cost) {
      return fit_line(built, [&](const Row& row) { return row.ceremony->rounds.at(i).*cost; })
          .at(signers);
    };
    ceremony.rounds.at(i) = {at(&Ceremony::Round::sent_bytes), at(&Ceremony::Round::signer_us)};
  }
  ceremony.combine_us = law.combine_us.at(signers);
  return ceremony;
}

}  // namespace

Sizes sizes_to_build(std::span<const std::int64_t> wanted, const Reach& reach) {
  Sizes sizes{1};
  const auto take = [&](std::int64_t validators) {
    sizes.push_back(validators);
    if (validators > reach.most || !reach.affordable(sizes)) {
      sizes.pop_back();
    }
    return sizes.back() == validators;
  };
  std::int64_t target = reach.least;
  for (const std::int64_t validators : wanted) {
    if (validators > 1 && !take(validators)) {
      target = validators;
      break;
    }
  }
  // Falling back by powers of two keeps the size the same from run to run.
  std::int64_t last = std::min(target, reach.most);
  while (last > sizes.back() && !take(last)) {
    last = static_cast<std::int64_t>(std::bit_floor(static_cast<std::uint64_t>(last - 1)));
  }
  if (sizes.size() == 1) {
    sizes.push_back(2);
  }
  return sizes;
}

Line fit_line(std::span<const Row> built, const std::function<double(const Row&)>& value) {
  const auto last_signers = static_cast<double>(built.back().signers);
  const double last = value(built.back());
  double product = 0;
  double square = 0;
  for (const Row& row : built) {
    const double run = last_signers - static_cast<double>(row.signers);
    product += run * (last - value(row));
    square += run * run;
  }
  const double slope = square > 0 ? std::clamp(product / square, 0.0, last / last_signers) : 0;
  return {.fixed = std::max(0.0, last - slope * last_signers), .per_signer = slope};
}

Law fit_law(std::span<const Row> built) {
  const Row& last = built.back();
  const Kind kind = last.design.kind;
  const auto verify_us = [](const Row& row) { return row.verify_us.value; };
  Law law{.design = last.design,
          .signature_bytes = kind == Kind::multisig ? proportion(last, last.signature_bytes)
                                                    : level_line(built, &Row::signature_bytes),
          .verify_us =
              kind == Kind::threshold ? level_line(built, verify_us) : fit_line(built, verify_us),
          .sent_bytes = fit_line(built, &Row::sent_bytes),
          .sign_us = fit_line(built, &Row::sign_us),
          .built_validators = last.validators,
          .built_signers = last.signers};
  law.parallel_verify_us =
      last.parallel_verify_us
          ? fit_line(built, [](const Row& row) { return row.parallel_verify_us->value; })
          : law.verify_us;
  if (last.ceremony) {
    law.combine_us = fit_line(built, [](const Row& row) { return row.ceremony->combine_us; });
  }
  return law;
}

Row row_at(const Law& law, std::span<const Row> built, std::int64_t validators, Quorum quorum) {
  if (const auto row = std::ranges::find(built, validators, &Row::validators); row != built.end()) {
    return *row;
  }
  const std::int64_t signers = signers_of(quorum, validators);
  Row row{.design = law.design,
          .source = Source::extrapolated,
          .validators = validators,
          .signers = signers,
          .signature_bytes = std::round(law.signature_bytes.at(signers)),
          .certificate_bytes = std::round(law.certificate_bytes(validators, signers)),
          .verify_us = {law.verify_us.at(signers)},
          .sent_bytes = law.sent_bytes.at(signers),
          .sign_us = law.sign_us.at(signers)};
  if (built.back().parallel_verify_us) {
    row.parallel_verify_us = Estimate{law.parallel_verify_us.at(signers)};
  }
  if (built.back().ceremony) {
    row.ceremony = ceremony_at(law, built, signers);
  }
  return row;
}

}  // namespace pqledger::certs
